"""The corpora that OPUS lists for a language pair, and a cache of those downloaded."""

import json
import os
import re
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

from platformdirs import user_cache_path

from engine.core.errors import MotamotError
from engine.core.files import write_file
from engine.core.jobs import Job
from engine.corpus.download.transfer import transfer
from engine.corpus.formats.table import code_of
from engine.corpus.limits import MAX_BYTES, MAX_LINES, too_large

SITE = "https://opus.nlpl.eu"
MAX_LISTING = 16 * 2**20
SUGGESTED = ("Tatoeba", "Europarl")  # listed first

# The interface gives no terms, so those of other corpora are left to their pages.
_TERMS = {
    "Tatoeba": "CC BY 2.0 FR: credit tatoeba.org and its contributors.",
    "Europarl": "Proceedings of the European Parliament, gathered by Philipp Koehn (statmt.org).",
}
_CODES = {"zh": ("zh", "cmn", "zh_CN")}  # corpora differ in what they call Chinese


@dataclass(frozen=True)
class Offer:
    name: str
    version: str
    languages: str  # as OPUS calls the pair: "en-fr"
    pairs: int
    size: int  # bytes to download
    url: str

    @property
    def terms(self) -> str:
        own = _TERMS.get(self.name, "Its makers set its terms: read them before you use it.")
        return f"{own} See {SITE}/{quote(self.name)}. OPUS asks you to cite Tiedemann (LREC 2012)."

    @property
    def size_text(self) -> str:
        return (
            f"{self.size / 1e9:.1f} GB"
            if self.size >= 1e9
            else f"{max(self.size / 1e6, 0.1):.1f} MB"
        )

    @property
    def too_large(self) -> bool:
        return self.pairs > MAX_LINES or self.size > MAX_BYTES / 2

    @property
    def path(self) -> Path:
        """Where the cache keeps it. Nothing that the server says can lead out of that folder."""
        name = re.sub(r"[^\w-]", "_", f"{self.name}-{self.version}")
        return cache_folder() / f"{name}.{re.sub(r'[^A-Za-z_-]', '', self.languages)}.zip"


def cache_folder() -> Path:
    return Path(os.environ.get("MOTAMOT_CORPORA") or user_cache_path("motamot") / "corpora")


def list_offers(source: str, target: str) -> Job[list[Offer]]:
    """The latest version of each corpus for these languages. Offline, those already downloaded."""
    first, second = sorted(code_of(language) or "" for language in (source, target))
    if first == second or not re.fullmatch("[a-z]{2,3} [a-z]{2,3}", f"{first} {second}"):
        raise MotamotError(
            f"{source!r} and {target!r} are not two languages.",
            "Give two codes, such as fr and en.",
        )
    remembered = cache_folder() / f"{first}-{second}.json"
    records = []
    try:
        for one in _CODES.get(first, (first,)):
            for other in _CODES.get(second, (second,)):
                records += yield from _ask(*sorted((one, other)))
    except MotamotError:
        if offers := _downloaded(remembered):
            return offers
        raise
    remembered.parent.mkdir(parents=True, exist_ok=True)
    write_file(remembered, json.dumps(records).encode())
    return _offers(records)


def download(offer: Offer) -> Job[Path]:
    """The corpus's archive, from the cache if it is there. Only whole archives enter the cache."""
    if offer.path.exists():
        return offer.path
    if offer.too_large:
        raise too_large(offer.name, f"has {offer.pairs:,} pairs in {offer.size_text}")
    offer.path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=offer.path.parent) as folder:
        draft = Path(folder, "download")
        with draft.open("wb") as file:
            yield from transfer(offer.url, file.write, f"Downloading {offer.name}", MAX_BYTES)
        if not zipfile.is_zipfile(draft):
            raise MotamotError(f"{offer.url} did not send a whole archive.", "Try again later.")
        return draft.replace(offer.path)


def _ask(source: str, target: str) -> Job[list[Any]]:
    query = {"source": source, "target": target, "preprocessing": "moses", "version": "latest"}
    url = f"{os.environ.get('MOTAMOT_OPUS_API') or f'{SITE}/opusapi/'}?{urlencode(query)}"
    body = bytearray()
    yield from transfer(url, body.extend, "Asking OPUS", MAX_LISTING)
    try:
        records = list(json.loads(body)["corpora"])
        _offers(records)
    except ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError:
        raise MotamotError(
            f"{url} did not answer with a list of corpora.", "Check your network, or try later."
        ) from None
    return records


def _offers(records: list[Any]) -> list[Offer]:
    offers = {
        Offer(
            str(record["corpus"]),
            str(record["version"]),
            f"{record['source']}-{record['target']}",
            int(record.get("alignment_pairs") or 0),
            int(record.get("size") or 0) * 1024,
            str(record["url"]),
        )
        for record in records
        if record.get("preprocessing") == "moses" and record["target"]
    }
    rank = {name: place - len(SUGGESTED) for place, name in enumerate(SUGGESTED)}
    return sorted(offers, key=lambda o: (rank.get(o.name, 0), o.name.casefold(), -o.pairs))


def _downloaded(listing: Path) -> list[Offer]:
    try:
        return [offer for offer in _offers(json.loads(listing.read_bytes())) if offer.path.exists()]
    except OSError, ValueError:
        return []
