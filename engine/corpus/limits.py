"""How much a corpus may hold. Each limit is well above real use; see docs/formats/limits.md."""

from engine.core.errors import MotamotError

MAX_LINE = 1_000_000  # characters in a line or a cell
MAX_LINES = 20_000_000  # in a file
MAX_CELLS = 60_000_000  # in a table
MAX_SHEET_CELLS = 15_000_000  # in the rectangle round a sheet's filled cells
MAX_BYTES = 4 * 2**30  # in a file, folder or archive, unpacked
MAX_FILES = 100_000  # in a folder or archive
MAX_PACKING = 3  # archives and compression inside one another

# Text packs about 4 to 1 and XML up to 50 to 1. Small files may pack as tightly as they like.
MAX_RATIO = 200
ANY_RATIO_BYTES = 100 * 2**20


def too_large(name: str, what: str) -> MotamotError:
    return MotamotError(
        f"{name} {what}, which is past Motamot's limit.",
        "Check that it is the right file, or use a part of it.",
    )


def check_unpacked(name: str, unpacked: int, packed: int) -> None:
    if unpacked > MAX_BYTES:
        raise too_large(name, f"holds more than {MAX_BYTES >> 30} GB")
    if unpacked > max(ANY_RATIO_BYTES, MAX_RATIO * packed):
        raise too_large(name, f"unpacks to more than {MAX_RATIO} times its size")


def check_lengths(name: str, lines: list[str], before: int, unit: str = "line") -> None:
    """Refuse a chunk of lines that holds an endless one. `before` lines precede the chunk."""
    if max(map(len, lines), default=0) > MAX_LINE:
        number = before + 1 + [len(line) > MAX_LINE for line in lines].index(True)
        raise too_large(f"{name}, {unit} {number:,},", f"has more than {MAX_LINE:,} characters")


def check_line_count(name: str, data: bytes) -> None:
    if len(data) > MAX_LINES and max(data.count(b"\n"), data.count(b"\r")) > MAX_LINES:
        raise too_large(name, f"has more than {MAX_LINES:,} lines")
