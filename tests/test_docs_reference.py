"""The manual names all that the program offers, and nothing that it lacks."""

import dataclasses
import inspect
import posixpath
import re

import click
import pytest

import engine
from tests.manual import DOCS, PAGES, ROOT, prose
from workbench.cli import COMMANDS, _motamot

MANUAL = [page for page in PAGES if not page.startswith("benchmarks/")]
SECTIONS = dict(re.findall(r"^## (.*)\n((?:(?!## ).*\n)*)", prose("command-line.md"), re.M))


def source(*folders):
    files = (file for folder in folders for file in (ROOT / folder).rglob("*.py"))
    return "\n".join(file.read_text("utf-8") for file in files)


def links(page):
    """Each as a path from docs/, and an anchor."""
    text = re.sub(r"`[^`]*`", "", prose(page))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        yield posixpath.relpath((DOCS / page).parent / path, DOCS) if path else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def commands_of(name):
    command = _motamot.get_command(None, name)
    if isinstance(command, click.Group):
        return {f"{name} {part}": each for part, each in command.commands.items()}
    return {name: command}


def flags_of(name):
    options = (option for command in commands_of(name).values() for option in command.params)
    return flags_in(" ".join(f for option in options for f in option.opts + option.secondary_opts))


def flags_in(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", text))


@pytest.mark.parametrize("page", PAGES)
def test_links_anchors_and_paths_lead_somewhere(page):
    for target, anchor in links(page):
        assert (DOCS / target).exists(), target
        assert not anchor or anchor in anchors(target), f"{target}#{anchor}"
    paths = re.findall(r"`((?:engine|workbench|resources|tests)/[^`]*)`", prose(page))
    modules = re.findall(r"-m (tests\.[\w.]+)", PAGES[page])
    paths += [f"{module.replace('.', '/')}.py" for module in modules]
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_every_page_and_picture_is_linked():
    files = {file.relative_to(DOCS).as_posix() for file in DOCS.rglob("*.*")}
    assert files <= {target for page in PAGES for target, _ in links(page)}


def test_the_code_names_pages_that_exist():
    named = re.findall(r"docs/([\w/-]+\.md)", source("engine", "workbench"))
    assert set(named) <= set(PAGES)


@pytest.mark.parametrize("page", MANUAL)
def test_every_example_says_its_language(page):
    """Or no test would run it."""
    assert "" not in re.findall(r"^```(.*)", PAGES[page], re.M)[::2]
    assert not re.search(r"^    +motamot ", prose(page), re.M)


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_option_is_documented(name):
    assert [full for full in commands_of(name) if full not in SECTIONS[name]] == []
    assert flags_of(name) - flags_in(SECTIONS["In every command"] + SECTIONS[name]) == set()


def test_every_documented_option_exists():
    elsewhere = {"--help", "--version", "--force"}  # the last is a placeholder in a document
    documented = flags_in("\n".join(map(prose, MANUAL)))
    assert documented - elsewhere - set().union(*map(flags_of, COMMANDS)) == set()


def test_the_settings_have_the_defaults_given():
    given = dict(re.findall(r"^\| `--([a-z-]+)` \| `?(.*?)`? \|", SECTIONS["train"], re.M))
    for name, default in dataclasses.asdict(engine.Settings()).items():
        if type(default) in (int, float, str):
            assert type(default)(given[name.replace("_", "-")]) == default


def test_every_export_variable_and_public_name_is_documented():
    assert [name for name in engine.EXPORTS if f"`{name}`" not in SECTIONS["export"]] == []
    variables = re.compile(r"MOTAMOT_[A-Z_]+").findall
    assert set(variables(source("engine", "workbench"))) == set(variables(PAGES["command-line.md"]))
    public = re.findall(r" as (\w+)", inspect.getsource(engine))
    assert "train" in public
    assert set(public) - set(re.findall(r"\w+", PAGES["api.md"])) == set()


def test_the_window_has_the_controls_that_are_named_in_bold():
    pages = [page for page in PAGES if page.startswith(("window/", "tutorial"))]
    named = {name for page in pages for name in re.findall(r"\*\*(.*?)\*\*", prose(page), re.S)}
    texts = source("workbench", "engine").replace("&", "")
    labels = {" ".join(name.split()) for name in named}
    assert [label for label in labels if not re.search(f'"{re.escape(label)}…?"', texts)] == []
