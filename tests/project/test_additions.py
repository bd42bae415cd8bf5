"""A decoder and an aligner are each one new file. Each run is a process that finds those here."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import engine
from workbench.cli import run_command

HERE = Path(__file__).parent
PAIRS = [("le chat", "the cat"), ("le chien", "the dog"), ("un chat", "a cat")]
ADD = """
from engine.align import aligners
from engine.decode import decoders
aligners.__path__.append({folder!r} + "/aligners")
decoders.__path__.append({folder!r} + "/decoders")
from workbench.cli import run_command
"""


@pytest.fixture
def run(tmp_path):
    for folder, file in ("aligners", "near.py"), ("decoders", "cautious.py"):
        (tmp_path / folder).mkdir()
        shutil.copy(HERE / "additions" / file, tmp_path / folder)

    def run(script):
        command = [sys.executable, "-c", ADD.format(folder=str(tmp_path)) + script]
        return subprocess.check_output(command, cwd=HERE.parents[1], text=True).splitlines()

    return run


def test_commands_and_project_files_take_them(run, tmp_path, capsys):
    (tmp_path / "pairs.tsv").write_text("\n".join(map("\t".join, PAIRS)))
    (tmp_path / "text").write_text("un chien")
    engine.finish(engine.train(PAIRS, decoders=["phrase"]).save(tmp_path / "earlier"))
    printed = run(f"""
import engine, os
os.chdir({str(tmp_path)!r})
run_command("train pairs.tsv -o new --aligner near --decoders cautious,phrase".split())
run_command("translate new text --decoder cautious".split())
model = engine.Project.open("new")["alignment"].model
print(type(model).__name__, model.forward.tension)
print(engine.Project.open("earlier")["alignment"].aligner)
""")
    assert printed == ["a dog", "Near 8.0", "joint"]

    assert run_command(["translate", str(tmp_path / "new"), str(tmp_path / "text")]) == 1
    assert "aligner cannot be 'near'" in capsys.readouterr().err


def test_the_window_offers_them_and_starts_without_numba(run):
    printed = run("""
import sys
from PySide6.QtWidgets import QAbstractButton, QApplication
from workbench.pages.train.settings_form import SettingsForm
from workbench.pages.translate.decoder_choice import DecoderChoice
from workbench.widgets.theme import theme
app = QApplication([])
theme.apply("light")
form, choice = SettingsForm(), DecoderChoice()
print(form.editors["aligner"].findText("near") >= 0)
print("Cautious" in [button.text() for button in choice.findChildren(QAbstractButton)])
print("numba" in sys.modules)
""")
    assert printed == ["True", "True", "False"]


def test_the_settings_name_an_aligner_without_importing_it(run):
    script = "import engine, sys; engine.Settings(aligner='near'); print('numpy' in sys.modules)"
    assert run(script) == ["False"]
