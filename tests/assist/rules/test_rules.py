import contextlib
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.assist.rules.entries import RuleError
from engine.assist.rules.parsing import parse_rules
from engine.assist.rules.rewriting import Rewriter, Word
from engine.assist.rules.shipped import on_by_default, shipped_rules
from engine.decode.registry import DECODERS

CLASSES = "class colour = noir:black rouge *âtre !théâtre\nclass thing = chat chien\n  <colour>\n"


def applied(rules, text, kept=()):
    tokens = text.split()
    words = [
        Word(t, n, n + 1, n, n in kept, n in kept and n - 1 in kept) for n, t in enumerate(tokens)
    ]
    steps = Rewriter(rules, str.split).steps(tokens, lambda: words)
    return steps[-1].after if steps else words


def rewritten(patterns, text, kept=()):
    words = applied(parse_rules(f"{CLASSES}before r:\n  {patterns}").rules, text, kept)
    return " ".join(f'"{word.text[1:]}"' if word.fixed else word.text for word in words)


@pytest.mark.parametrize(
    ("patterns", "text", "expected"),
    [
        ("chat <colour> -> $2 $1", "un Chat noir", "un noir Chat"),
        ("<colour> -> x", "verdâtre théâtre âtre", "x théâtre âtre"),
        ("<thing> -> x", "chien rouge théâtre", "x x théâtre"),
        ("un [ * ] dort -> x", "un chat dort un chat mange", "un x dort un chat mange"),
        ("^ un -> le", "un un", "le un"),
        ("un $ -> le", "un un", "un le"),
        ("!le|la [ chat ] -> x", "chat le chat un chat", "x le chat un x"),
        ("ne se? * pas -> $2 $3", "ne se dit pas ne dit pas", "se dit dit"),
        ("<colour> -> @1", "noir rouge", '"black" rouge'),
        ('du -> de "of the"', "du", 'de "of" "the"'),
        ("*arme -> $1-me me", "ayudarme", "ayudar me"),
        ("chat -> $1-t+ton", "chat", "chaton"),
        ("<number> <punctuation> <capitalized> -> $3", "12 , Tom", "Tom"),
        ("? -> !", "quoi ?", "quoi !"),
        (r"\[ \* \# -> \$1", "[ * #", "$1"),
        ("a ->", "a b a", "b"),
        ("a -> a a", "a a", "a a a a"),
        ("a b -> $1 $2\n  a -> x", "a b a", "a b x"),
        ('a -> "b"\nbefore s:\n  b -> x\n  "b" -> "y"', "a b", '"y" x'),
        ("a → b  # a comment", "a", "b"),
    ],
)
def test_the_format(patterns, text, expected):
    assert rewritten(patterns, text) == expected


def test_words_remember_where_they_came_from():
    rules = parse_rules("before r:\n ne * pas -> not $2\n a -> so $1").rules
    assert [word[:3] for word in applied(rules, "a ne dort pas")] == [
        ("so", 0, 0),
        ("a", 0, 1),
        ("not", 1, 2),
        ("dort", 2, 3),
    ]


@pytest.mark.parametrize(
    ("patterns", "kept", "expected"),
    [
        ("b c -> $2 $1", [1], "a c b"),
        ("b -> x", [1], "a b c"),
        ("b ->", [1], "a b c"),
        ("b c -> $2 $1", [0, 1], "a b c"),
        ("a -> $1 x", [0, 1], "a b c"),
        ("a b c -> $3 $1 $2", [0, 1], "c a b"),
    ],
)
def test_a_term_may_move_but_not_change_or_part(patterns, kept, expected):
    assert rewritten(patterns, "a b c", kept) == expected


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("a -> b", 1, "neither a class nor"),
        ("\n# note\nbefore r:\n  a b", 4, "one arrow"),
        ("class colour = a\nbefore r:\n  <color> -> b", 3, "Did you mean <colour>"),
        ("before r:\n  a -> $2", 2, "names no word"),
        ("before r:\n  a -> @1", 2, "glosses"),
        ("before r:\n  a [ b -> c", 2, "brackets"),
        ("before r:\n  -> c", 2, "no word to replace"),
        ("before r:\n  a? -> c", 2, "optional"),
        ("before r:\n  a*b -> c", 2, "out of place"),
        ('before r:\n  a -> "b', 2, "cannot follow"),
        ("before r:\n  a| -> b", 2, "beside its"),
        ("before r:\nafter s:\n  a -> b", 1, "no pattern"),
        ("before r:\n a -> b\nafter R:\n a -> b", 3, "line 1 has a rule"),
        ("class a = <a>", 1, "no class"),
        ("class a = b\n  c -> d", 2, "cannot hold"),
        (f"before r:\n  {'a ' * 13}-> b", 2, "more than 12"),
        ("".join(f"before r{n}:\n a -> b\n" for n in range(201)), 401, "more than 200 rules"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_names_its_line(text, line, message):
    with pytest.raises(RuleError, match=f"mine.rules, line {line}: .*{message}"):
        parse_rules(text, "mine.rules")


def test_a_file_as_another_editor_saves_it_reads_alike():
    text = "\ufeffCLASS C = Été,\r\n\r\nBefore r\r\n<c>\t=>\t“summer”\r\n"
    assert [word.text for word in applied(parse_rules(text).rules, "été")] == [" summer"]


SOUP = [*'ab*[]|!?^$<"\\:=-+# \n', " ", "$1", "@1", " -> ", "<c>", "class ", "before "]


@given(st.lists(st.sampled_from(SOUP), max_size=14).map("".join))
def test_any_text_is_rules_or_a_named_mistake(text):
    with contextlib.suppress(RuleError):
        rules = parse_rules(f"class c = a:x *b\nbefore r:\n {text}").rules
        assert all(word.text.strip() for word in applied(rules, "a b ab ?"))


def test_rules_that_feed_each_other_cannot_blow_a_sentence_up():
    rules = parse_rules("".join(f"before r{n}:\n a -> {'a ' * 12}\n" for n in range(200))).rules
    assert len(applied(rules, "a " * 10)) <= 50


RULES = st.lists(
    st.tuples(st.text("abc*", min_size=1, max_size=3), st.text("abc", max_size=2)),
    min_size=1,
    max_size=3,
)


@given(st.lists(RULES, min_size=1, max_size=3), st.text("abc", max_size=12))
def test_matching_agrees_with_regular_expressions(rules, text):
    source, expected = "", text
    for number, patterns in enumerate(rules):
        lines = (f" {' '.join(old)} -> {' '.join(new)}\n" for old, new in patterns)
        source += f"before r{number}:\n{''.join(lines)}"
        either = "|".join(f"({old.replace('*', '.')})" for old, _ in patterns)
        changed = re.sub(either, lambda m, own=patterns: own[m.lastindex - 1][1], expected)
        expected = changed if len(changed) <= 3 * len(text) + 20 else expected
    words = applied(parse_rules(source).rules, " ".join(text))
    assert "".join(word.text for word in words) == expected


@pytest.mark.parametrize(
    ("language", "name", "text", "expected"),
    [
        ("es", "noun-adjective", "un coche muy rojo", "un muy rojo coche"),
        ("es", "clitics", "Tom me llamó", "Tom llamó me"),
        ("es", "negation", "Tom no quiere", "Tom doesn't quiere"),
        ("es", "contractions", "voy al mar", "voy a el mar"),
        ("es", "subjects", "no tenemos pan", "we no tenemos pan"),
        ("es", "a-an", "a apple and an pear for a euro", "an apple and a pear for a euro"),
        ("fr", "noun-adjective", "une voiture rouge", "une rouge voiture"),
        ("fr", "clitics", "je te vois", "je vois you"),
        ("fr", "negation", "il n' est pas là", "il est not là"),
        ("fr", "contractions", "le prix du pain", "le prix de le pain"),
    ],
)
def test_shipped_rules(language, name, text, expected):
    rules = [rule for rule in shipped_rules(language, "en").rules if rule.name == name]
    assert [word.text.strip() for word in applied(rules, text)] == expected.split()


@pytest.mark.parametrize("language", ["es", "fr"])
def test_the_defaults_name_shipped_rules(language):
    names = {rule.name for rule in shipped_rules(language, "en").rules}
    assert on_by_default(language, "en", "vdd")
    assert all(names.issuperset(on_by_default(language, "en", each)) for each in DECODERS)
    assert not shipped_rules("en", language).rules
