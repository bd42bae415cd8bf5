"""Records to and from plain data: a JSON outline, and the raw arrays that it points to.

Types come from the annotations in the code, never from the file, so a file is only data.
"""

import dataclasses
from collections.abc import Callable
from functools import cache
from types import NoneType
from typing import Any, NoReturn, TypeAliasType, Union, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

from engine.core.arrays import Array
from engine.core.checks import DamagedRecordError, require
from engine.core.scratch import Paged

_SCALARS = (bool, int, float, str)
_LINES_AT_ONCE = 20_000  # joined or split in one call, which holds the GIL


def _no_arrays(*_: Any) -> NoReturn:
    raise DamagedRecordError("an array where none belongs")


def flatten(value: Any, hint: Any, keep: Callable[[Array], int] = _no_arrays) -> Any:
    """The outline of a value. `keep` takes each array and gives the number it goes by."""
    if value is None:
        return None
    hint = _plain(hint)
    kind = get_origin(hint) or hint
    if kind in _SCALARS:
        return kind(value)
    if kind is np.ndarray:
        array = value.astype(value.dtype.newbyteorder("<"), order="C", copy=False)
        return {"array": keep(array), "type": array.dtype.str, "shape": array.shape}
    if hint == tuple[str, ...] and len(value) > 16:
        blocks = [value[at : at + _LINES_AT_ONCE] for at in range(0, len(value), _LINES_AT_ONCE)]
        texts = ["\n".join(block).encode(errors="surrogatepass") for block in blocks]
        if sum(text.count(b"\n") + 1 for text in texts) == len(value):  # none holds a line end
            return {"lines": [keep(np.frombuffer(text, np.uint8)) for text in texts]}
    if kind is tuple:
        return [flatten(*item, keep) for item in zip(value, _items(hint, len(value)), strict=True)]
    if kind is dict:
        return {key: flatten(item, get_args(hint)[1], keep) for key, item in value.items()}
    return {name: flatten(getattr(value, name), of, keep) for name, of in _fields(kind).items()}


def rebuild(outline: Any, hint: Any, read: Callable[[int, bool], Array] = _no_arrays) -> Any:
    """The value behind an outline, checked.

    `read` gives the bytes of an array by its number, and is told whether its field is `Paged`.
    """
    if outline is None:
        require(NoneType in get_args(hint), "a missing value")
        return None
    paged, hint = get_origin(hint) is Paged, _plain(hint)
    kind = get_origin(hint) or hint
    if kind in _SCALARS:
        require(type(outline) is kind, "a value of the wrong type")
        return outline
    if kind is np.ndarray:
        dtype = np.dtype(outline["type"])
        require(dtype.kind in "biuf", "an array of the wrong type")
        return read(outline["array"], paged).view(dtype).reshape(outline["shape"])
    if hint == tuple[str, ...] and isinstance(outline, dict):
        lines: list[str] = []
        for number in outline["lines"]:
            lines += read(number, False).tobytes().decode(errors="surrogatepass").split("\n")
        return tuple(lines)
    if kind is tuple:
        items = zip(outline, _items(hint, len(outline)), strict=True)
        return tuple(rebuild(*item, read) for item in items)
    if kind is dict:
        return {key: rebuild(item, get_args(hint)[1], read) for key, item in outline.items()}
    fields = _fields(kind).items()  # an optional one may be newer than the file
    record = kind(**{name: rebuild(outline.get(name), of, read) for name, of in fields})
    if hasattr(record, "check"):
        record.check()
    return record


def _plain(hint: Any) -> Any:
    """Without aliases, and without `| None`."""
    if get_origin(hint) is Paged:
        return _plain(*get_args(hint))
    if isinstance(hint, TypeAliasType):
        return _plain(hint.__value__)
    if get_origin(hint) is Union:
        return _plain(*set(get_args(hint)) - {NoneType})
    return np.ndarray if get_origin(hint) is NDArray else hint


def _items(hint: Any, count: int) -> tuple[Any, ...]:
    items = get_args(hint)
    return items[:1] * count if items[-1] is ... else items


@cache
def _fields(record: Any) -> dict[str, Any]:
    hints = get_type_hints(record)
    if dataclasses.is_dataclass(record):
        return {field.name: hints[field.name] for field in dataclasses.fields(record) if field.init}
    return {name: hints[name] for name in record._fields}
