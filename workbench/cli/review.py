from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from engine.corpus.read import read_lines
from engine.project.desk.desk import Desk
from engine.project.desk.review import Review, alternatives, least_confident_first, review
from engine.project.project import Project
from engine.project.translating.translator import TranslatedDocument, TranslatedSentence, Translator
from workbench.cli import _decoder_options as decoding
from workbench.cli import _options as options
from workbench.cli._console import run, write_lines
from workbench.cli._printing import bracketed, write_json


@click.command()
@options.project_file
@click.argument("file", default="-")
@decoding.decoder
@click.option("--in-order", is_flag=True, help="Keep the order of the text.")
@click.option("--why", is_flag=True, help="Give reasons and alternatives for each suspect word.")
@click.option("--text-alone", is_flag=True, help="Judge by target-language text alone.")
@options.raw
@options.as_json
@options.encoding
def command(
    project_file: Path,
    file: str,
    decoder: str | None,
    in_order: bool,
    why: bool,
    text_alone: bool,
    raw: bool,
    as_json: bool,
    encoding: str | None,
) -> None:
    """Translate, and mark the [words] that are likely wrong.

    Reads FILE, or standard input.
    A line is a sentence's confidence, its line in the input, and its translation.
    The least confident comes first. JSON is an object a line, with each word's doubt too.
    """
    desk = Desk(Project.open(project_file), raw)
    text = "\n".join(read_lines(file, encoding))
    document = run(Translator(desk.project, decoder, raw).document(text, by_line=not desk.raw))
    reviews = run(review(desk, document.sentences, text_alone))
    lines, line, read = [], 1, 0
    for sentence in document.sentences:
        line, read = line + text.count("\n", read, sentence.source_span[0]), sentence.source_span[0]
        lines.append(line)
    for number in range(len(reviews)) if in_order else least_confident_first(reviews):
        found = _described(desk, document, document.sentences[number], reviews[number], why)
        found = {"line": lines[number], **found}
        if as_json:
            write_json(found, one_line=True)
        else:
            write_lines(_shown(found, why))


def _described(
    desk: Desk, document: TranslatedDocument, sentence: TranslatedSentence, own: Review, why: bool
) -> dict[str, Any]:
    at = sentence.span[0]
    suspects = [
        {
            "word": document.text[slice(*suspect.span)],
            "span": (suspect.span[0] - at, suspect.span[1] - at),
            "doubt": round(suspect.doubt, 4),
            "reasons": suspect.reasons,
        }
        | ({"alternatives": [c.text for c in alternatives(desk, sentence, suspect)]} if why else {})
        for suspect in own.suspects
    ]
    return {
        "confidence": round(own.confidence, 4),
        "source": document.source[slice(*sentence.source_span)],
        "translation": document.text[slice(*sentence.span)],
        "tokens": list(sentence.translation.tokens),
        "doubts": own.doubts.round(4).tolist(),
        "suspects": suspects,
    }


def _shown(found: dict[str, Any], why: bool) -> Iterator[str]:
    marked = bracketed(found["translation"], {suspect["span"] for suspect in found["suspects"]})
    yield f"{found['confidence']:.0%}\t{found['line']}\t{marked}"
    for suspect in found["suspects"] if why else ():
        others = " | ".join(text or "(nothing)" for text in suspect["alternatives"])
        yield f"\t\t[{suspect['word']}] {' '.join(suspect['reasons'])}" + (
            others and f" Try: {others}"
        )
