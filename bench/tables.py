"""Figures beside their targets, for a terminal or a page. A loss shows as plainly as a win."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from bench import targets
from bench.contenders import OURS, PEERS
from bench.figures import Figures, Gap, Results, beside
from bench.targets import Comparison

Table: TypeAlias = list[tuple[str, ...]]
"""Rows of cells in Markdown, under a row of headings."""

NOT_RUN = Gap("not run")
_TIME_UNITS = ("s", 1.0), ("ms", 1e-3), ("µs", 1e-6), ("ns", 1e-9)
_BYTE_UNITS = ("MB", 1e6), ("kB", 1e3), ("B", 1.0)


@dataclass(frozen=True, slots=True)
class Row:
    """A comparison, with the figures of its workload."""

    comparison: Comparison
    figures: Figures

    @property
    def rival(self) -> str:
        if self.comparison.rival != targets.BEST_PEER:
            return self.comparison.rival
        return min(self.measured(PEERS), key=self.figure, default=targets.BEST_PEER)

    def figure(self, contender: str) -> float | Gap:
        if contender == targets.FRAME:
            return targets.FRAME_SECONDS
        in_turns = beside(contender, self.comparison.ours)
        return self.figures.get(in_turns, self.figures.get(contender, NOT_RUN))

    def measured(self, contenders: Sequence[str]) -> list[str]:
        return [name for name in contenders if not isinstance(self.figure(name), Gap)]

    def amount(self, contender: str) -> str:
        figure = self.figure(contender)
        if isinstance(figure, Gap):
            return figure.reason
        units = _BYTE_UNITS if self._in_bytes else _TIME_UNITS
        unit, size = next((each for each in units if figure >= each[1]), units[-1])
        return f"{three_digits(figure / size)} {unit}"

    @property
    def is_met(self) -> bool | None:
        """`None` without a target, or without both figures."""
        return self.comparison.is_met(*self._pair) if self._pair else None

    def ratio(self, *, bold_loss: bool) -> str:
        if not self._pair:
            return ""
        ours, rival = self._pair
        better, worse = ("smaller", "larger") if self._in_bytes else ("faster", "slower")
        if ours <= rival:
            return f"{three_digits(rival / ours)}x {better}"
        loss = f"{three_digits(ours / rival)}x {worse}"
        return f"**{loss}**" if bold_loss else loss

    def target(self) -> str:
        faster, within = self.comparison.faster, self.comparison.within
        if faster:
            aim = f"{faster:g}x faster"
        elif within == 1:
            aim = "no larger" if self._in_bytes else "no slower"
        elif within:
            aim = f"within {within:g}x"
        else:
            return ""
        verdicts = {True: "met", False: "**missed**", None: "**not measured**"}
        return f"{aim}: {verdicts[self.is_met]}"

    @property
    def _pair(self) -> tuple[float, float] | None:
        ours, rival = self.figure(self.comparison.ours), self.figure(self.rival)
        return None if isinstance(ours, Gap) or isinstance(rival, Gap) else (ours, rival)

    @property
    def _in_bytes(self) -> bool:
        return self.comparison.workload in targets.IN_BYTES


def three_digits(number: float) -> str:
    """Without an exponent, and with every digit before the point."""
    return f"{number:,.{0 if number >= 99.95 else 1 if number >= 9.995 else 2}f}"


def rows_of(comparisons: Sequence[Comparison], results: Results) -> list[Row]:
    """Those whose workload was run."""
    return [Row(each, results[each.workload]) for each in comparisons if each.workload in results]


def as_markdown(results: Results) -> str:
    sections = []
    for title, (headings, *rows) in _tables(results):
        lines = (f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *rows))
        sections.append("\n".join([f"### {title}", "", *lines]))
    return "\n\n".join(sections)


def as_text(results: Results) -> str:
    sections = []
    for title, table in _tables(results):
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in table)
        sections.append("\n".join([title.upper(), *lines]))
    return "\n\n".join(sections)


def _tables(results: Results) -> Iterator[tuple[str, Table]]:
    for title, comparisons in targets.SECTIONS.items():
        if rows := rows_of(comparisons, results):
            tabulate = _of_all_peers if comparisons is targets.BESIDE_PEERS else _of_pairs
            yield title, tabulate(rows)


def _of_all_peers(rows: list[Row]) -> Table:
    table = [("workload", OURS, *PEERS, "ours is", "target")]
    for row in rows:
        ratio = row.ratio(bold_loss=True)
        standing = ratio and f"{ratio} than {row.rival}"
        amounts = map(row.amount, (OURS, *PEERS))
        table.append((row.comparison.workload, *amounts, standing, row.target()))
    return table


def _of_pairs(rows: list[Row]) -> Table:
    table = [("workload", "contender", "cost", "beside", "cost", "ratio", "target")]
    for row in rows:
        ours, rival = row.comparison.ours, row.rival
        # To cost more than ourselves, when we do less, is no loss.
        is_ours = ours.startswith(OURS) or ours in (targets.README, targets.STOCK)
        ratio = row.ratio(bold_loss=is_ours or rival == targets.FRAME)
        amounts = ours, row.amount(ours), rival, row.amount(rival)
        table.append((row.comparison.workload, *amounts, ratio, row.target()))
    return table
