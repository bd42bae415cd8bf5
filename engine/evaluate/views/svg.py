"""Charts as SVG, in the small part of it that both browsers and Qt draw."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from html import escape as html_escape

import numpy as np

from engine.core.arrays import Array
from engine.evaluate.views.blocks import Chart

WIDTH, HEIGHT = 430, 280
# After the accent, these hues are Okabe and Ito's, safe for colour blindness.
COLOURS = ("#4f5bd5", "#e08a00", "#009e73", "#cc79a7", "#3fa5de", "#d55e00", "#62677b", "#8a6d1d")
INK, MUTED, GRID = "#1c1e29", "#62677b", "#e1e3ec"

_LEFT, _RIGHT, _BOTTOM = 58, WIDTH - 16, HEIGHT - 42
_LETTER_WIDTH = 6.2
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

type Scale = Callable[[float], float]


def escape(text: str) -> str:
    return html_escape(_FORBIDDEN.sub("\ufffd", text))


def drawing(width: float, height: float, title: str, parts: Sequence[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="11">'
        f'<title>{escape(title)}</title><rect width="{width}" height="{height}" fill="#fff"/>'
        f"{''.join(parts)}</svg>"
    )


def text(x: float, y: float, words: str, anchor: str = "start", style: str = "") -> str:
    style = style if "fill=" in style else f'fill="{MUTED}" {style}'
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" {style}>{escape(words)}</text>'


def box(x: float, y: float, width: float, height: float, fill: str) -> str:
    return (
        f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" fill="{fill}"/>'
    )


def svg(*charts: Chart) -> str:
    """The charts side by side."""
    parts = [
        f'<g transform="translate({place * WIDTH} 0)">{"".join(_chart(chart))}</g>'
        for place, chart in enumerate(charts)
    ]
    return drawing(WIDTH * len(charts), HEIGHT, "; ".join(chart.title for chart in charts), parts)


def _chart(chart: Chart) -> Iterator[str]:
    yield text(8, 18, chart.title, style=f'fill="{INK}" font-size="13" font-weight="bold"')
    left, top = 8.0, 36
    for name in chart.series:
        if left > 8 and left + len(name) * _LETTER_WIDTH > _RIGHT:
            left, top = 8, top + 15
        yield box(left, top - 8, 9, 9, _colour(chart, name)) + text(left + 13, top, name)
        left += 26 + len(name) * _LETTER_WIDTH
    top += 16

    heights = _finite([series.y for series in chart.series.values()])
    ticks = _ticks(np.append(heights, 0) if chart.categories else heights)
    y = _scale(ticks[0], ticks[-1], _BOTTOM, top)
    for tick in ticks:
        yield box(_LEFT, y(tick) - 0.5, _RIGHT - _LEFT, 1, GRID)
        yield text(_LEFT - 6, y(tick) + 4, _number(tick), "end")
    yield text((_LEFT + _RIGHT) / 2, HEIGHT - 8, chart.x_title, "middle")
    yield text(-(top + _BOTTOM) / 2, 14, chart.y_title, "middle", 'transform="rotate(-90)"')
    yield from _bars(chart, y) if chart.categories else _curves(chart, y)


def _bars(chart: Chart, y: Scale) -> Iterator[str]:
    x = _scale(-0.5, len(chart.categories) - 0.5, _LEFT, _RIGHT)
    for place, category in enumerate(chart.categories):
        yield text(x(place), _BOTTOM + 15, category, "middle")
    width = 0.8 / len(chart.series)
    for rank, (name, series) in enumerate(chart.series.items()):
        for place, height in zip(*series, strict=True):
            if np.isfinite(height):
                left = place - 0.4 + rank * width
                size = 0.92 * (x(left + width) - x(left)), _BOTTOM - y(height)
                yield box(x(left), y(height), *size, _colour(chart, name))


def _curves(chart: Chart, y: Scale) -> Iterator[str]:
    warp: Scale = math.log10 if chart.log_x else float
    places = _finite([series.x for series in chart.series.values()])
    places = places if len(places) else np.ones(1)
    low, high = places.min(), places.max()
    x = _scale(warp(low), warp(high), _LEFT + 10, _RIGHT - 10)
    whole = not (places % 1).any()
    for tick in _log_ticks(low, high) if chart.log_x else _ticks(places):
        if low <= tick * 1.001 and tick <= high * 1.001 and not (whole and tick % 1):
            yield text(x(warp(tick)), _BOTTOM + 15, _number(tick), "middle")
    for name, series in chart.series.items():
        colour = _colour(chart, name)
        points = [(x(warp(a)), y(b)) for a, b in zip(*series, strict=True) if np.isfinite(b)]
        path = " ".join(f"{a:.1f},{b:.1f}" for a, b in points)
        yield f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>'
        for a, b in points if len(points) <= 40 else ():
            yield f'<circle cx="{a:.1f}" cy="{b:.1f}" r="2.8" fill="{colour}"/>'


def _colour(chart: Chart, name: str) -> str:
    return COLOURS[chart.colour(name) % len(COLOURS)]


def _finite(arrays: Sequence[Array]) -> Array:
    values = np.concatenate([np.empty(0), *arrays])
    finite: Array = values[np.isfinite(values)]
    return finite


def _scale(low: float, high: float, start: float, end: float) -> Scale:
    if low == high:
        return lambda _: (start + end) / 2
    return lambda value: start + (value - low) * (end - start) / (high - low)


def _ticks(values: Array) -> list[float]:
    """About five round values that span these."""
    low, high = (values.min(), values.max()) if len(values) else (0, 1)
    least = (high - low) / 5 or abs(high) / 5 or 1
    unit = 10.0 ** math.floor(math.log10(least))
    step = next(unit * size for size in (1, 2, 5, 10, 20) if unit * size >= least)
    first = math.floor(low / step)
    return [n * step for n in range(first, max(math.ceil(high / step), first + 1) + 1)]


def _log_ticks(low: float, high: float) -> list[float]:
    steps = (1,) if high > 200 * low else (1, 2, 5)
    return [step * 10.0**power for power in range(-9, 10) for step in steps]


def _number(value: float) -> str:
    if 1e-12 < value < 0.001 and f"{value:e}".startswith("1.0000"):
        return f"1e−{round(-math.log10(value))}"
    unit, suffix = (1e6, "M") if abs(value) >= 1e6 else (1e3, "k") if abs(value) >= 1e3 else (1, "")
    return np.format_float_positional(value / unit, 9, trim="-").replace("-", "−") + suffix
