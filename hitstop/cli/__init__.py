"""The `hitstop` command."""

import typer

from hitstop.cli import running
from hitstop.cli.shared import Mods

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(running.play)
app.command()(running.simulate)
app.command()(running.stress)


@app.callback(invoke_without_command=True)
def default(context: typer.Context, mod: Mods = None) -> None:
    """Stillfire, the shooter that ships with Hitstop. With no command, it plays."""
    context.obj = mod or []
    if context.invoked_subcommand is None:
        running.play(context)


def main() -> None:
    app(prog_name="hitstop")
