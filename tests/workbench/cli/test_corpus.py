import pytest

from engine.corpus.starter import starter_corpus
from engine.project.project import Project
from tests.corpus import saved
from tests.corpus.opus_server import opus  # noqa: F401
from tests.corpus.saved import WAYS, joined, pairs_of

STARTER = pairs_of(starter_corpus())


@pytest.fixture
def motamot(motamot, tmp_path):
    def call(arguments, files=None, typed="", status=0):
        saved.save(tmp_path, files or {})
        return motamot(arguments, typed, status)

    return call


def sides(source, target):
    return {"a.fr": joined(zip(source)), "a.en": joined(zip(target))}


def test_show_says_what_was_understood(motamot):
    shown = motamot("corpus show a.CSV", WAYS["csv with a title"]).out
    assert "a.CSV: CSV, UTF-8; Français → English" in shown
    assert "8 pairs\nSource: French" in shown


def test_convert_takes_the_reading_options(motamot):
    written = motamot("corpus convert a.txt --columns 2,3", WAYS["tsv with a title"]).out
    assert written == joined(saved.TURNED)


def test_clean_shows_what_it_drops(motamot):
    files = {"a.tsv": saved.TSV + "\nSign in\tSign in\n"}
    cleaned = motamot("corpus clean a.tsv", files)
    assert cleaned.out == saved.TSV
    assert "Untranslated: 1\n       10  Sign in ||| Sign in\nKept 8 of 10" in cleaned.err
    assert "Sign in" in motamot("corpus clean a.tsv --keep untranslated").out


@pytest.mark.parametrize("call", ["convert a.txt", "clean a.txt", "pair a.txt a.txt"])
def test_no_command_writes_over_what_it_reads(motamot, tmp_path, call):
    files = WAYS["tsv with a title"]
    assert "a new name" in motamot(f"corpus {call} -o ./a.txt", files, status=1).err
    assert (tmp_path / "a.txt").read_text("utf-8") == files["a.txt"]


def test_train_says_which_way_it_translates(motamot):
    files = {"a.tsv": joined(saved.TURNED)}
    assert (
        "From English to French, 8" in motamot("train a.tsv -o a.motamot --decoders vdd", files).err
    )


def test_split_writes_three_parts_and_overwrites_none(motamot):
    assert (
        "test.tsv: 20 pairs"
        in motamot("corpus split a.tsv -o p --test 20", {"a.tsv": joined(STARTER)}).err
    )
    assert "there already" in motamot("corpus split a.tsv -o p", status=1).err


def test_check_finds_a_slip_and_an_overlap(motamot):
    source, target = zip(*STARTER, strict=True)
    files = sides(source[:-1], target[:2_500] + target[2_501:]) | {"t.tsv": joined(STARTER[:3])}
    checked = motamot("corpus check a.fr a.en --test t.tsv", files)
    assert checked.out.startswith(("Near line 2,50", "Near line 2,49"))
    assert "3 of the 3 test pairs" in checked.err


def test_unequal_files_are_refused_and_then_paired(motamot):
    source, target = zip(*STARTER[:80], strict=True)
    files = sides(source, target[:40] + target[41:])
    assert "motamot corpus pair" in motamot("train a.fr a.en -o p.motamot", files, status=1).err
    paired = motamot("corpus pair a.fr a.en --doubtful ask", typed="y\n" * 80).out.splitlines()
    assert len({*paired} & {*joined(STARTER).splitlines()}) > 65


def test_train_turns_its_dev_files_as_it_turns_its_corpus(motamot):
    files = WAYS["tmx"] | {"d.en": "A dog.\n", "d.fr": "Un chien.\n"}
    motamot("train a.tmx --dev d.en d.fr -o p.motamot --decoders vdd", files)
    assert Project.open("p.motamot")["dev"].source == ("Un chien.",)


@pytest.mark.parametrize("dev", ["Chien\tDog\n", "Dog\tHund\tChien\n"])
def test_a_dev_table_is_read_by_the_corpus_columns_if_it_has_them(motamot, dev):
    files = {"a.tsv": "Cat\tKatze\tChat\n", "d.tsv": dev}
    motamot("train a.tsv --columns 3,1 --dev d.tsv -o p.motamot --decoders vdd", files)
    assert pairs_of(Project.open("p.motamot")["dev"]) == [("Chien", "Dog")]


@pytest.mark.usefixtures("opus")
def test_get_shows_size_and_terms_and_asks_first(motamot):
    assert "too large" in motamot("corpus list fr en").out
    refused = motamot("corpus get tatoeba fr en", status=1).err
    assert "7.2 MB\nCC BY" in refused
    assert "Nothing was downloaded" in refused
    assert motamot("corpus get tatoeba en fr -o -", typed="y\n").out.endswith(joined(saved.TURNED))
