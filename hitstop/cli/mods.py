"""The commands for people who make mods."""

import json
from itertools import zip_longest
from pathlib import Path
from typing import Annotated

import typer

from components.run_definition import RunDefinition
from components.sectors import PlanetDef
from components.ship import ShipDef
from ecs import Scene
from ecs.mods import Content, manifest_schema, smoke_test
from hitstop.cli.shared import Mods, fail, mod_paths, playable_content, print_table
from hitstop.game import SMOKE_FRAMES, load_content, try_run

_CHECKED_FRAMES = 120
_COLOUR_FIELDS = ("color", "tint")


def check(
    context: typer.Context,
    paths: Annotated[
        list[Path] | None, typer.Argument(exists=True, help="Mods' folders or zips.")
    ] = None,
    mod: Mods = None,
) -> None:
    """Validate mods, together with those installed, and try them out. Exits 1 on any error."""
    content = smoke_test(load_content([*(paths or []), *mod_paths(context, mod)]), _try_out)
    for problem in content.problems:
        typer.echo(problem)
    for label, mods in [
        ("loaded", content.mods),
        ("skipped", content.skipped),
        ("off", content.off),
    ]:
        if mods:
            typer.echo(f"{label}: {', '.join(info.id for info in mods)}")
    errors = len(content.errors)
    typer.echo(f"{_count(errors, 'error')}, {_count(len(content.problems) - errors, 'warning')}")
    raise typer.Exit(1 if errors else 0)


def explain(
    context: typer.Context,
    name: Annotated[str, typer.Argument(help="Such as enemy.orb, weapon.pulse or spawner.")],
    mod: Mods = None,
) -> None:
    """Print each final value of a definition, and who set it."""
    try:
        rows = playable_content(context, mod).explain(name)
    except KeyError as error:
        fail(error.args[0])
    cells = ((row.key, _as_toml(row.key, row.value), row.source) for row in rows)
    print_table(cells, header=("key", "value", "set by"))


def schema(
    context: typer.Context,
    file: Annotated[
        Path | None, typer.Argument(dir_okay=False, help="Standard output if left out.")
    ] = None,
    manifest: Annotated[
        bool, typer.Option("--manifest", help="Describe mod.toml instead.")
    ] = False,
    mod: Mods = None,
) -> None:
    """Write JSON Schema for definitions, for completion in editors."""
    described = manifest_schema() if manifest else playable_content(context, mod).schema()
    text = json.dumps(described, indent=2)
    if file is None:
        typer.echo(text)
        return
    if file.suffix.lower() != ".json":
        raise typer.BadParameter("must end in .json", param_hint="FILE")
    try:
        file.write_text(text + "\n", encoding="utf-8")
    except OSError as error:
        fail(f"cannot write {file}: {error.strerror}")


def _try_out(content: Content) -> None:
    """Longer than at the game's start, down to pixels, and with each ship and planet."""
    from ecs.draw.software import OffScreen

    canvas = try_run(content, RunDefinition(), _CHECKED_FRAMES).canvas
    OffScreen(canvas.size).draw(canvas)
    content.supply(shelf := Scene())
    ships, planets = ([each.name for each in shelf.world.catalog(k)] for k in (ShipDef, PlanetDef))
    for ship, planet in zip_longest(ships, planets):
        try_run(content, RunDefinition(ship=ship, planet=planet), SMOKE_FRAMES)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _as_toml(key: str, value: object) -> str:
    if isinstance(value, int) and key.endswith(_COLOUR_FIELDS):
        return f"0x{value:06X}"
    if isinstance(value, float):
        return f"{value:.12g}"
    return "none" if value is None else json.dumps(value, ensure_ascii=False, default=str)
