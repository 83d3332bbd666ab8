"""The page of past runs."""

from collections.abc import Sequence
from functools import partial

from components.look import Palette
from components.menus import Title
from components.profile import PastRun
from components.sectors import PlanetDef
from components.ship import ShipDef
from ecs import World
from ecs.i18n import N_, number, tr
from ecs.ui import Custom, Label, Node, Panel, Pen, ScrollList, Widget
from systems.hud.readouts import format_time
from systems.menus.running import page

WIDTH, LINE, MOST_LINES = 1112, 34, 12
COLUMNS = {
    N_("DATE"): 112,
    N_("SHIP"): 100,
    N_("PLANET"): 100,
    N_("OUTCOME"): 200,
    N_("SECTOR"): 84,
    N_("TIME"): 72,
    N_("LEVEL"): 64,
    N_("KILLS"): 80,
    N_("SCORE"): 144,
    N_("SEED"): 80,
}
OUTCOMES = {"won": N_("Won"), "lost": N_("Lost"), "abandoned": N_("Abandoned")}


def history_page(world: World) -> Panel:
    title, palette = world.resource(Title), world.resource(Palette)
    runs = title.history[::-1]

    def line(place: int) -> Widget:
        color = palette.streak if runs[place].results.outcome == "won" else palette.text
        cells = _cells(world, runs[place])
        return Custom(partial(_draw_line, cells, 15, color, place % 2 == 0), height=LINE)

    rows: list[Widget] = [
        Custom(partial(_draw_line, list(map(tr, COLUMNS)), 12, palette.faint, False), height=20),
        ScrollList(range(len(runs)), line, gap=0, height=min(len(runs), MOST_LINES) * LINE),
    ]
    if not runs:
        rows = [Label(tr("No runs yet."), color=palette.faint, align="center", height=2 * LINE)]
    panel = page(world, tr("RUN HISTORY"), rows, width=WIDTH)
    if runs:
        panel.hint = tr("Runs played: {count:,}. The latest is first.", count=title.runs_played)
    return panel


def _draw_line(
    cells: Sequence[str], size: int, color: int, is_striped: bool, pen: Pen, node: Node
) -> None:
    if is_striped:
        pen.fill(node.box, pen.theme.raised, corner=6)
    room = node.box.inset(12)
    for text, width in zip(cells, COLUMNS.values(), strict=True):
        cell, room = room.cut_left(width - 8, gap=8)
        pen.text(cell, text, color, size=size)


def _cells(world: World, run: PastRun) -> list[str]:
    results = run.results
    outcome = tr(OUTCOMES.get(results.outcome, results.outcome))
    medal = tr("Recovered") if results.recovered else tr(results.medal)
    return [
        run.ended[: len("YYYY-MM-DD")],
        _title_of(world, ShipDef, run.ship),
        _title_of(world, PlanetDef, run.planet),
        tr("{outcome} · challenge", outcome=outcome) if run.challenge else outcome,
        str(results.sector),
        format_time(results.seconds),
        str(results.level),
        number(results.kills, ","),
        f"{results.score}  {medal}",
        str(run.seed),
    ]


def _title_of(world: World, kind: type[ShipDef | PlanetDef], name: str) -> str:
    """A mod that is switched off leaves only its name."""
    catalog = world.catalog(kind)
    return tr(catalog[name].title) if name in catalog else name.rpartition(".")[2]
