"""The `hitstop` command."""

import io
import sys

import typer

from hitstop.cli import extract, mods, new, play, replay, sandbox, schedule, simulate
from hitstop.cli.shared import Mods
from hitstop.cli.windows import Dev, Renderer, is_dev, remember_renderer

__all__ = ["main"]

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(play.play)
app.command()(sandbox.sandbox)
app.command()(simulate.simulate)
app.command()(replay.replay)
app.command()(simulate.stress)
app.command()(mods.check)
app.command()(mods.explain)
app.command()(mods.schema)
app.command()(extract.extract)
app.command()(schedule.systems)
app.add_typer(new.new, name="new")


@app.callback(invoke_without_command=True)
def default(
    context: typer.Context, dev: Dev = False, renderer: Renderer = None, mod: Mods = None
) -> None:
    """Stillfire, the shooter that ships with Hitstop. With no command, it plays."""
    context.obj = mod or []
    remember_renderer(context, renderer)
    is_dev(context, dev)
    if context.invoked_subcommand is None:
        play.play(context)


def main() -> None:
    """Run the command with the arguments in `sys.argv`, and exit."""
    # A mod's text may be in a script that the console's encoding lacks.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    app(prog_name="hitstop")
