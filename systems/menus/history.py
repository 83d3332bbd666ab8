"""The page of past runs."""

import math
from collections.abc import Sequence
from functools import partial

from components.look import Palette
from components.menus import Menu, Title
from components.profile import PastRun
from components.sectors import PlanetDef
from components.ship import ShipDef
from ecs import Tick, World
from ecs.ui import Box, Pen
from systems.hud.readouts import format_time
from systems.menus.rows import HEAD, SIDE, Listing, back_row, dial, lay_out

RUNS_A_LEAF, LINE = 10, 34
COLUMNS = {
    "DATE": 112,
    "SHIP": 100,
    "PLANET": 100,
    "OUTCOME": 200,
    "SECTOR": 72,
    "TIME": 72,
    "LEVEL": 64,
    "KILLS": 80,
    "SCORE": 124,
    "SEED": 80,
}


def history_page(tick: Tick) -> Listing:
    page, title = tick.world.resource(Menu).top, tick.world.resource(Title)
    leaves = math.ceil(len(title.history) / RUNS_A_LEAF)
    rows = [back_row(tick)]
    if leaves > 1:
        names = {leaf: f"{leaf + 1} of {leaves}" for leaf in range(leaves)}
        note = f"{title.runs_played:,} runs played, the latest first."
        rows.insert(0, dial("Page", names, page.leaf, partial(setattr, page, "leaf"), note))
    room = (min(len(title.history), RUNS_A_LEAF) + 1) * LINE + 18
    width = sum(COLUMNS.values())  # portable: whole pixels
    return Listing("Run history", rows, width + 2 * SIDE + 16, room)


def draw_history(tick: Tick, pen: Pen, listing: Listing) -> None:
    world, palette = tick.world, tick.world.resource(Palette)
    panel, first = lay_out(tick, listing)[0], world.resource(Menu).top.leaf * RUNS_A_LEAF
    runs = world.resource(Title).history[::-1][first : first + RUNS_A_LEAF]
    head = panel.strip(HEAD, LINE, SIDE)
    if not runs:
        pen.write("No runs yet.", *head.center, palette.faint, size=18)
        return
    _draw_line(pen, head, list(COLUMNS), 12, palette.faint)
    for place, run in enumerate(runs, 1):
        line = head._replace(y=head.y + place * LINE)
        pen.fill(line, palette.edge, opacity=0.3 * (place % 2), corner=6)
        color = palette.streak if run.results.outcome == "won" else palette.text
        _draw_line(pen, line, _cells(world, run), 15, color)


def _draw_line(pen: Pen, line: Box, cells: Sequence[str], size: int, color: int) -> None:
    x = line.x + 12
    for cell, width in zip(cells, COLUMNS.values(), strict=True):
        pen.paragraph(line._replace(x=x, w=width - 8), cell, color, size=size, anchor="midleft")
        x += width


def _cells(world: World, run: PastRun) -> list[str]:
    results = run.results
    return [
        run.ended[: len("YYYY-MM-DD")],
        _title_of(world, ShipDef, run.ship),
        _title_of(world, PlanetDef, run.planet),
        results.outcome.capitalize() + (" · challenge" if run.challenge else ""),
        str(results.sector),
        format_time(results.seconds),
        str(results.level),
        f"{results.kills:,}",
        f"{results.score}  {results.medal}",
        str(run.seed),
    ]


def _title_of(world: World, kind: type[ShipDef | PlanetDef], name: str) -> str:
    """A mod that is switched off leaves only its name."""
    catalog = world.catalog(kind)
    return catalog[name].title if name in catalog else name.rpartition(".")[2]
