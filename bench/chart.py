"""Draws each rival's cost as a multiple of ours, on a log scale, as SVG."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

from bench import targets
from bench.contenders import ESPER, PEERS
from bench.figures import Results
from bench.tables import Row, rows_of

WIDTH, MARGIN, ROW_HEIGHT = 920, 20, 26
PLOT_LEFT, PLOT_RIGHT, PLOT_TOP = 410, 830, 92
# The chart brings its own paper, so that it reads the same on a light page and a dark one.
PAPER, INK, FAINT, RULE, LOSS, LOSS_TINT = (
    "#fff",
    "#1f2328",
    "#59636e",
    "#d8dee4",
    "#b3261e",
    "#fdeceb",
)
# Colours that the colour-blind can tell apart, and a shape each besides.
MARKS = dict(
    zip(
        PEERS,
        [
            ("#0072b2", "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0"),
            ("#e69f00", "m-4.5-4.5h9v9h-9z"),
            ("#009e73", "m0-6l6 10.5h-12z"),
            ("#cc79a7", "m0-6l6 6-6 6-6-6z"),
        ],
        strict=True,
    )
)


@dataclass(frozen=True, slots=True)
class _Line:
    label: str
    multiples: dict[str, float] | None = None
    """By peer. A heading has none."""
    is_met: bool | None = None


@dataclass(frozen=True, slots=True)
class _Scale:
    """From one power of ten to another."""

    powers: range

    def x(self, multiple: float) -> float:
        share = (math.log10(multiple) - self.powers[0]) / (len(self.powers) - 1)
        return round(PLOT_LEFT + share * (PLOT_RIGHT - PLOT_LEFT), 1)


def as_svg(results: Results) -> str:
    lines = list(_lines(results))
    logs = [math.log10(each) for line in lines for each in (line.multiples or {}).values()]
    scale = _Scale(range(math.floor(min([-1, *logs])), math.ceil(max([1, *logs])) + 1))
    bottom = PLOT_TOP + ROW_HEIGHT * len(lines)
    height = bottom + 40
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}"'
        f' height="{height}" font-family="Helvetica, Arial, sans-serif" font-size="13">',
        f'<rect width="{WIDTH}" height="{height}" rx="8" fill="{PAPER}"/>',
        *_heading(),
        *_axis(scale, bottom),
    ]
    for place, line in enumerate(lines):
        parts += _draw(line, scale, PLOT_TOP + ROW_HEIGHT * (place + 0.5))
    return "\n".join([*parts, "</svg>\n"])


def _lines(results: Results) -> Iterator[_Line]:
    for title, comparisons in targets.SECTIONS.items():
        if comparisons is targets.MOTION:  # esper's figure there is already among the peers'
            continue
        beside_peers = [each for each in comparisons if each.rival in (ESPER, targets.BEST_PEER)]
        if rows := rows_of(beside_peers, results):
            yield _Line(title)
            yield from map(_line, rows)


def _line(row: Row) -> _Line:
    ours = row.comparison.ours
    peers = row.measured(PEERS) if row.measured([ours]) else []
    multiples = {peer: row.figure(peer) / row.figure(ours) for peer in peers}
    return _Line(row.comparison.workload + ours.removeprefix("ours"), multiples, row.is_met)


def _heading() -> Iterator[str]:
    title = "Each library's time or memory, as a multiple of ours"
    yield _text(MARGIN, 26, title, INK, 'font-size="16" font-weight="bold"')
    for place, peer in enumerate(PEERS):
        x = MARGIN + 6 + 95 * place
        yield _mark(peer, x, 54)
        yield _text(x + 12, 54, peer, INK)
    yield _text(WIDTH - MARGIN, PLOT_TOP - 12, "target", FAINT, 'text-anchor="end"')


def _axis(scale: _Scale, bottom: float) -> Iterator[str]:
    even = scale.x(1)
    yield f'<path d="M{PLOT_LEFT} {PLOT_TOP}H{even}V{bottom}H{PLOT_LEFT}z" fill="{LOSS_TINT}"/>'
    yield _text(even - 8, PLOT_TOP - 12, "← we lose", LOSS, 'text-anchor="end"')
    yield _text(even + 8, PLOT_TOP - 12, "we win →", FAINT)
    for power in scale.powers:
        x, colour = scale.x(10**power), RULE if power else INK
        yield f'<path d="M{x} {PLOT_TOP}V{bottom}" stroke="{colour}"/>'
        label = f"{10**power:,}x" if power else "ours"
        yield _text(x, bottom + 16, label, FAINT, 'text-anchor="middle"')


def _draw(line: _Line, scale: _Scale, y: float) -> Iterator[str]:
    if line.multiples is None:
        yield _text(MARGIN, y, line.label, INK, 'font-weight="bold"')
        return
    is_lost = any(multiple < 1 for multiple in line.multiples.values())
    yield _text(MARGIN + 12, y, line.label, LOSS if is_lost else INK)
    yield f'<path d="M{PLOT_LEFT} {y}H{PLOT_RIGHT}" stroke="{RULE}" stroke-dasharray="2 3"/>'
    for peer, multiple in line.multiples.items():
        # Peers that tie would hide each other on one line.
        offset = 3 * (PEERS.index(peer) - 1.5) if len(line.multiples) > 1 else 0
        yield _mark(peer, scale.x(multiple), y + offset)
    if line.is_met is not None:
        verdict, colour = ("met", FAINT) if line.is_met else ("missed", LOSS)
        yield _text(WIDTH - MARGIN, y, verdict, colour, 'text-anchor="end"')


def _mark(peer: str, x: float, y: float) -> str:
    colour, shape = MARKS[peer]
    return f'<path class="{peer}" d="M{x} {y}{shape}" fill="{colour}" stroke="{PAPER}"/>'


def _text(x: float, middle: float, words: str, colour: str, style: str = "") -> str:
    return f'<text x="{x}" y="{middle + 4.5}" fill="{colour}" {style}>{escape(words)}</text>'
