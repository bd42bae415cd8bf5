import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.jobs import finish
from engine.corpus.sentences import Sentences
from engine.corpus.text import chunks
from engine.corpus.text.prepare import prepare

RAW = ["The dog saw Tom.", "", "Tom saw the dog. The cat didn't, and I did!", '"Cats," I said.']


@given(st.lists(st.text("ab\0é😀 \t\n\xa0\u3000", max_size=12), max_size=30))
def test_a_tokenized_side_is_split_at_spaces(lines):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(chunks, "_BATCH_BYTES", 200)
        sentences, _ = finish(prepare(lines, None, tokenized=True))
    expected = Sentences.from_tokens([line.split() for line in lines])
    sentences.check()
    assert sentences.vocabulary.words == expected.vocabulary.words
    assert sentences.words.tolist() == expected.words.tolist()
    assert sentences.offsets.tolist() == expected.offsets.tolist()


def test_a_raw_side_is_truecased_as_later_text_will_be():
    sentences, preparer = finish(prepare(RAW, None, tokenized=False))
    rows = [sentences.tokens(line) for line in range(len(RAW))]
    assert [" ".join(row) for row in rows] == [
        "the dog saw Tom .",
        "",
        "Tom saw the dog . the cat didn't , and I did !",
        '" cats , " I said .',
    ]
    assert preparer.words(RAW) == rows
    assert [preparer.restore(row)[0] for row in rows] == RAW
    assert "The" not in sentences.vocabulary


@pytest.mark.parametrize("lines", [[], [""], [" ", "\u200b"]])
@pytest.mark.parametrize("tokenized", [True, False])
def test_a_side_without_words(lines, tokenized):
    sentences, _ = finish(prepare(lines, None, tokenized))
    sentences.check()
    assert len(sentences) == len(lines)


def test_capitals(learn):
    preparer = learn(RAW)
    texts = ["THE DOG SAW TOM", "Zoe saw the Dog", "Tom said: Cats"]
    expected = ["the dog saw Tom", "Zoe saw the Dog", "Tom said : cats"]
    assert preparer.words(texts) == [text.split() for text in expected]
    tokens = ["the", "dog", "{name}"]
    assert preparer.restore(tokens, like="LE CHIEN {name}")[0] == "THE DOG {name}"
    assert preparer.restore(tokens, like="« le chien »")[0] == "the dog {name}"
    assert preparer.restore(tokens, like="{name} aboie")[0] == "The dog {name}"


@pytest.mark.parametrize(
    "text",
    [
        "L'avis du Sénat n'est pas celui des provinces.",
        "A-t-il parlé aujourd'hui au ministre, aux élus et à la presse ?",
        "C'est peut-être ce qu'il faut : 30 $.",
    ],
)
def test_a_corpus_that_spells_out_contractions(spelled_out, text):
    tokens = spelled_out.words([text.replace("'", "’")], raw=True)[0]
    assert all(token in spelled_out.vocabulary and token != "du" for token in tokens)
    assert spelled_out.words([" ".join(tokens)], raw=True) == [tokens]
    assert spelled_out.restore(tokens, raw=True)[0] == text


def test_a_split_clitic_may_be_read_as_its_pronoun(spelled_out):
    tokens = spelled_out.words(["A-t-il parlé ?"], raw=True)[0]
    assert (1, 5, ("il",)) in spelled_out.readings(tokens)


def test_a_number_stays_whole_where_the_corpus_splits_it(spelled_out):
    assert spelled_out.words(["30 000 $"], raw=True) == [["30␣000", "$"]]


def test_a_clitic_with_no_word_to_lean_on_is_written_in_full(learn):
    assert learn(RAW).restore(["'m", "sure", "don't", "'ll"])[0] == "Am sure don't will"


def test_the_parts_of_a_contraction_share_its_place(spelled_out):
    assert spelled_out.tokens("du Sénat", raw=True) == [("de", 0, 2), ("le", 0, 2), ("Sénat", 3, 8)]
    restored = spelled_out.restore(["de", "le", "Sénat"], raw=True)
    assert restored == ("Du Sénat", [(0, 2), (0, 2), (3, 8)])


def test_a_corpus_in_lower_case_with_escapes(escaped):
    text = "I don't like the Man's \"dog\" & cat."
    tokens = escaped.words([text])[0]
    assert " ".join(tokens) == "i don &apos;t like the man &apos;s &quot; dog &quot; &amp; cat ."
    assert escaped.restore(tokens, like=text)[0] == text


def test_a_corpus_without_accents(learn):
    preparer = learn(["Il a ete tres clair a ce sujet."] * 50, "fr")
    assert preparer.words(["Très clair, Zoé"]) == [["tres", "clair", ",", "Zoé"]]


@pytest.mark.parametrize(
    ("name", "language", "escapes", "spells_out"),
    [
        ("senate/french-senate-0.txt", "fr", False, True),
        ("senate/english-senate-0.txt", "en", False, False),
        ("multi30k/train.fr", "fr", True, False),
        ("europarl-es/corpus.es", "es", False, False),
        ("starwars/test.zh", "zh", False, False),
        ("gold/xlwa-hu.hu", "", False, False),
    ],
)
def test_real_tokenized_files_are_recognized(data, name, language, escapes, spells_out):
    lines = (data / name).read_text("utf-8").split("\n")
    sentences, preparer = finish(prepare(lines, None, tokenized=False))
    assert sentences.lengths.tolist() == [len(line.split()) for line in lines]
    conventions = preparer.conventions
    assert (preparer.language, conventions.escaped) == (language, escapes)
    assert bool(conventions.spelled_out) == spells_out


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("écris à j.p.roy@env.gouv.fr.", "écris à j.p.roy@env.gouv.fr ."),
        ("un chat, c.-à-d. un félin", "un chat , c.-à-d. un félin"),
        ("c`est l´été, `ici`", "c' est l' été , ` ici `"),
        ("３０ ＤＶＤ", "30 DVD"),
    ],
)
def test_awkward_typing(learn, text, expected):
    assert learn(["L'eau dort."], "fr").words([text]) == [expected.split()]


def test_word_for_word_french_is_elided_and_its_quotes_close(learn):
    tokens = "je viens de le dire : « la eau de le ami et le hameau . «"
    text, _ = learn(["L'eau du chat."], "fr").restore(tokens.split())
    assert " ".join(text.split()) == "Je viens de le dire : « l'eau de l'ami et le hameau. »"
