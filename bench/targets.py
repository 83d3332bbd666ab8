"""The workloads, and what we aim for in each. Targets are reported, never asserted."""

from collections.abc import Mapping
from dataclasses import dataclass

MOVE = "move 100,000"
BENT_MOVE = "move 100,000 in bent time"
CHURN = "churn 200 of 20,000"
SPAWN = "spawn 100,000"
DESPAWN = "despawn 100,000"
BIG_STEP = "step 10,000 + 40,000"
SMALL_STEP = "step 200 + 300"
PICTURE = "play and draw a frame"
TERRAIN_STEP = "step of a run"
REWIND = "steps for a snapshot, 2,000 + 300"
LOADING = "load the definitions"


@dataclass(frozen=True, slots=True)
class Comparison:
    """`ours` aims to be `faster` times as fast as `rival`, or to take `within` times its time."""

    workload: str
    ours: str
    rival: str
    faster: float | None = None
    within: float | None = None

    def cells(self, ours: float, rival: float) -> tuple[str, ...]:
        """A row of the table, given both medians in seconds."""
        if self.within:
            ratio, target = f"{ours / rival:.2f}x the time", f"<= {self.within:g}x"
            verdict = "met" if ours <= rival * self.within else "MISSED"
        else:
            ratio, target, verdict = f"{rival / ours:.2f}x as fast", "", ""
            if self.faster:
                target = f">= {self.faster:g}x"
                verdict = "met" if rival >= ours * self.faster else "MISSED"
        medians = self.ours, f"{ours * 1000:.3f}", self.rival, f"{rival * 1000:.3f}"
        return self.workload, *medians, ratio, target, verdict


COMPARISONS = (
    Comparison(MOVE, "ours", "esper", faster=100),
    Comparison(MOVE, "ours", "numpy", within=1.25),
    Comparison(MOVE, "ours, whole frame", "esper", faster=100),
    Comparison(MOVE, "ours, whole frame", "numpy", within=1.25),
    Comparison(BENT_MOVE, "ours, numba", "esper, plain", faster=20),
    Comparison(BENT_MOVE, "ours, numpy", "esper, plain"),
    Comparison(CHURN, "ours", "esper", faster=20),
    Comparison(SPAWN, "ours", "esper", within=1),
    Comparison(DESPAWN, "ours", "esper", within=2.5),
    Comparison(BIG_STEP, "ours, numba", "esper", faster=15),
    Comparison(BIG_STEP, "ours, numpy", "esper", faster=15),
    Comparison(BIG_STEP, "ours, numba", "esper, Collector"),
    Comparison(BIG_STEP, "ours, numpy", "esper, Collector"),
    Comparison(SMALL_STEP, "ours, numba", "esper"),
    Comparison(SMALL_STEP, "ours, numpy", "esper"),
    Comparison(SMALL_STEP, "ours, numba", "esper, Collector"),
    Comparison(PICTURE, "720p", "720p, no glow", within=1.5),
    Comparison(PICTURE, "1080p", "1080p, no glow", within=1.5),
    Comparison(TERRAIN_STEP, "terrain", "open space", within=1.15),
    Comparison(REWIND, "recording", "not recording", within=1.15),
    Comparison(LOADING, "10 times", "1 time", within=11),
    Comparison(LOADING, "100 times", "10 times", within=11),
)

_HEADINGS = "workload", "contender", "ms", "beside", "ms", "ratio", "target", ""
_ALIGNMENT = "<<><>><<"


def table(medians: Mapping[tuple[str, str], float]) -> list[str]:
    """The lines for every comparison that has both medians, keyed by workload and contender."""
    rows: list[tuple[str, ...]] = [_HEADINGS]
    for each in COMPARISONS:
        ours, rival = (medians.get((each.workload, name)) for name in (each.ours, each.rival))
        if ours and rival:
            rows.append(each.cells(ours, rival))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    specs = [f"{side}{width}" for side, width in zip(_ALIGNMENT, widths, strict=True)]
    return ["  ".join(map(format, row, specs)).rstrip() for row in rows]
