"""Options and output that several commands share."""

import json
import math
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, NoReturn, TypeAlias

import msgspec
import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from components.run_definition import RunDefinition
from ecs.mods import Content, printable
from hitstop.definition import DefinitionError, checked
from hitstop.game import BASE_MOD, Result, load_content

_UNWRAPPED = 100_000


def above_zero(value: float) -> float:
    if not 0 < value < math.inf:
        raise typer.BadParameter(f"must be a finite number above 0, not {value}")
    return value


Mods: TypeAlias = Annotated[
    list[Path] | None,
    typer.Option(
        "--mod", metavar="PATH", exists=True, help="A mod's folder or zip. May be repeated."
    ),
]
Speed: TypeAlias = Annotated[
    float, typer.Option(callback=above_zero, help="Run the same fight faster or slower.")
]
Seed: TypeAlias = Annotated[int, typer.Option(help="One seed always gives the same run.")]
ShipName: TypeAlias = Annotated[str | None, typer.Option(help="Such as kestrel.")]
PlanetName: TypeAlias = Annotated[str | None, typer.Option(help="Such as meridian.")]
Telemetry: TypeAlias = Annotated[
    Path | None, typer.Option(dir_okay=False, help="Add each run's events to this file.")
]
Watch: TypeAlias = Annotated[
    bool, typer.Option("--watch", help="Reload mods' data and systems as they are saved.")
]
AsJson: TypeAlias = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def mod_paths(context: typer.Context, mods: list[Path] | None) -> list[Path]:
    """`--mod` may come before the command's name or after it."""
    return [*context.obj, *(mods or [])]


def playable_content(context: typer.Context, mods: list[Path] | None) -> Content:
    """Load, and name what is wrong. A broken mod is skipped, and the rest is still played."""
    content = load_content(mod_paths(context, mods))
    for problem in content.errors:
        typer.echo(problem, err=True)
    for skipped in content.skipped:
        typer.echo(f"skipped: {skipped.id}", err=True)
    if not content.mods:
        fail(f"Stillfire's own definitions in {BASE_MOD} do not load.")
    return content


def chosen_run(content: Content, seed: int, ship: str | None, planet: str | None) -> RunDefinition:
    try:
        return checked(content, RunDefinition(seed=seed, ship=ship, planet=planet))
    except DefinitionError as error:
        option, _, cause = str(error).partition(": ")
        raise typer.BadParameter(cause, param_hint=f"--{option}") from None


def check_telemetry(file: Path | None) -> None:
    try:
        if file is not None:
            file.open("ab").close()
    except OSError as error:
        cause = f"cannot write to {file}: {error.strerror}"
        raise typer.BadParameter(cause, param_hint="--telemetry") from None


def fail(message: str) -> NoReturn:
    typer.echo(f"Error: {message}", err=True)
    raise typer.Exit(1)


def print_json(value: object) -> None:
    """In ASCII, since a pipe on Windows is not UTF-8."""
    typer.echo(json.dumps(json.loads(msgspec.json.encode(value)), separators=(",", ":")))


def print_result(seed: int, result: Result) -> None:
    rows = asdict(result) | {"weapons": ",".join(result.weapons) or "none"}
    print_table([("seed", seed), *rows.items()])


def print_table(rows: Iterable[Sequence[object]], header: Sequence[str] = ()) -> None:
    """Cells may hold a mod's text, so none is read as markup or as a terminal's codes."""
    table = Table(*header, box=None, show_header=bool(header), pad_edge=False)
    for row in rows:
        table.add_row(*(Text(printable(str(cell)), overflow="fold") for cell in row))
    console = Console()
    if not console.is_terminal:
        console.width = _UNWRAPPED  # so that a row is one line for grep
    with console.capture() as printed:
        console.print(table)
    typer.echo("\n".join(map(str.rstrip, printed.get().splitlines())))
