"""The `hitstop` command."""

import io
import sys

import typer

from hitstop.cli import listing, modding, replaying, running, sandboxing, simulating, starting
from hitstop.cli.shared import Mods
from hitstop.cli.windows import Dev, Renderer, is_dev, remember_renderer

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(running.play)
app.command()(sandboxing.sandbox)
app.command()(simulating.simulate)
app.command()(replaying.replay)
app.command()(simulating.stress)
app.command()(modding.check)
app.command()(modding.explain)
app.command()(modding.schema)
app.command()(listing.systems)
app.add_typer(starting.new, name="new")


@app.callback(invoke_without_command=True)
def default(
    context: typer.Context, dev: Dev = False, renderer: Renderer = None, mod: Mods = None
) -> None:
    """Stillfire, the shooter that ships with Hitstop. With no command, it plays."""
    context.obj = mod or []
    remember_renderer(context, renderer)
    is_dev(context, dev)
    if context.invoked_subcommand is None:
        running.play(context)


def main() -> None:
    # A mod's text may be in a script that the console's encoding lacks.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    app(prog_name="hitstop")
