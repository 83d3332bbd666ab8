"""The command that prints the schedule."""

from collections.abc import Iterator

import typer

from components.run_definition import RunDefinition
from ecs.schedule import SystemInfo
from hitstop.cli.shared import AsJson, Mods, playable_content, print_json, print_table
from hitstop.game import new_run

_COLUMNS = "phase", "stage", "system", "clock", "mod", "change"


def systems(context: typer.Context, as_json: AsJson = False, mod: Mods = None) -> None:
    """Print a run's systems in order, by the names that mods replace or disable them by."""
    content = playable_content(context, mod)
    schedule = new_run(content, RunDefinition()).schedule
    rows = [(s.phase.name, s.stage, s.name, s.clock.name, s.mod, _change(s)) for s in schedule]
    if as_json:
        print_json({"systems": [dict(zip(_COLUMNS, row, strict=True)) for row in rows]})
        return
    print_table(([cell or "-" for cell in row] for row in rows), header=_COLUMNS)
    if added := [info.id for info in content.mods[1:]]:
        typer.echo()
        landings = (row for mod_id in added for row in _placements(schedule, mod_id))
        print_table(landings, header=("mod", "system", "phase", "stage", "after", "before"))


def _change(system: SystemInfo) -> str | None:
    if system.disabled_by:
        return f"disabled by {system.disabled_by}"
    return system.replaced_by and f"replaced by {system.replaced_by}"


def _placements(schedule: list[SystemInfo], mod_id: str) -> Iterator[tuple[str, ...]]:
    """Each of the mod's systems, between its neighbours in its phase."""
    own = [each for each in schedule if mod_id in (each.mod, each.replaced_by)]
    if not own:
        yield mod_id, "(none)"
    for each in own:
        peers = ["-", *(other.name for other in schedule if other.phase is each.phase), "-"]
        at = peers.index(each.name)
        yield mod_id, each.name, each.phase.name, each.stage or "-", peers[at - 1], peers[at + 1]
