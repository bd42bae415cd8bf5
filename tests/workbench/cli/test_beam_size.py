import engine
from engine.decode.decoders import phrase
from workbench.cli import run_command


def test_translate_takes_a_beam_size_for_one_call(tmp_path, monkeypatch, capsys):
    path, text = tmp_path / "p.motamot", tmp_path / "text"
    project = engine.train([("chat", "cat"), ("chien", "dog")], decoders=["phrase"], tokenized=True)
    engine.finish(project.save(path))
    text.write_text("chat\n")
    asked, limits_for = [], phrase.limits_for
    monkeypatch.setattr(phrase, "limits_for", lambda *s: asked.append(s) or limits_for(*s))
    assert run_command(["translate", str(path), str(text), "--beam-size", "3"]) == 0
    assert capsys.readouterr().out == "cat\n"
    assert asked == [(3, 6)]
    assert engine.Project.open(path).settings.beam_size == 15
