import io
import shlex
import sys

import pytest

from workbench.cli import run_command


@pytest.fixture
def motamot(tmp_path, monkeypatch, capsys):
    """Runs a command line in a folder of the test's own, and gives what it printed."""
    monkeypatch.chdir(tmp_path)

    def motamot(line, stdin=b"", status=0):
        piped = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(piped)))
        assert run_command(shlex.split(line)) == status, capsys.readouterr().err
        return capsys.readouterr()

    return motamot
