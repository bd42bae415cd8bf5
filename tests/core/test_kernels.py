import importlib
import os
import subprocess
import sys
from pathlib import Path

import pytest

from engine.core.kernels import Kernel

ROOT = Path(__file__).parents[2]

HELPER = """
from engine.core.kernels import inline
@inline
def scaled(value):
    return {factor} * value
"""
CALLER = """
from typing import NamedTuple
from engine.core.kernels import kernel
from helper import scaled
class Pair(NamedTuple):
    left: int
    right: int
@kernel
def added(left, right):
    return left + right
@kernel
def total(pair):
    return scaled(added(pair.left, pair.right))
@kernel
def several(numbers):
    return added(1, 2) + added(numbers[0], 3) + added(len(numbers), numbers[0])
"""
RUN = "print(total(Pair(1, 2)), sum(total.dispatcher.stats.cache_hits.values()))"


@pytest.fixture
def run(tmp_path):
    (tmp_path / "helper.py").write_text(HELPER.format(factor=2))
    (tmp_path / "caller.py").write_text(CALLER)
    environment = os.environ | {"PYTHONPATH": str(ROOT)}

    def run(script):
        command = [sys.executable, "-B", "-c", f"from caller import *\n{script}"]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).split()

    return run


def test_a_kernel_is_cached_until_a_callee_in_another_file_changes(run, tmp_path):
    assert run(RUN) == ["6", "0"]
    assert run(RUN) == ["6", "1"]
    (tmp_path / "helper.py").write_text(HELPER.format(factor=5))
    assert run(RUN) == ["15", "0"]


def test_a_cold_cache_is_filled_by_another_process(run):
    assert run(f"from engine.core.compiler import Compiler\nwith Compiler(): {RUN}") == ["6", "1"]


def test_defining_kernels_does_not_import_numba(run):
    assert run("import sys; print('numba' in sys.modules)") == ["False"]


def test_a_helper_is_compiled_once_for_literals_and_narrow_integers(run):
    script = "print(several(numpy.ones(1, 'i4')), len(added.dispatcher.signatures))"
    assert run(f"import numpy; {script}") == ["9", "1"]


def test_each_fast_math_helper_is_written_out_in_its_callers():
    files = [file for file in ROOT.glob("engine/**/*.py") if "@kernel" in file.read_text("utf-8")]
    names = (".".join(file.relative_to(ROOT).with_suffix("").parts) for file in files)
    helpers = {
        helper
        for module in map(importlib.import_module, names)
        for caller in vars(module).values()
        if isinstance(caller, Kernel)
        for helper in map(caller.py_func.__globals__.get, caller.py_func.__code__.co_names)
        if isinstance(helper, Kernel) and helper.targetoptions["fastmath"]
    }
    assert helpers
    assert [each.__name__ for each in helpers if not each.targetoptions.get("forceinline")] == []
