"""`hitstop new`: the commands that write a folder to start from."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, TypeAlias

import typer

from hitstop.cli.shared import Mods, fail, playable_content
from hitstop.new_game import Template, write_game
from hitstop.new_mod import write_mod
from hitstop.shell import hitstop_command, quoted

Folder: TypeAlias = Annotated[Path, typer.Argument(help="The folder to make.")]

new = typer.Typer(help="Start a game or a mod.", no_args_is_help=True, rich_markup_mode=None)


@new.command("game")
def new_game(
    name: Folder,
    template: Annotated[Template, typer.Option(help="The kind of game.")] = Template.STARTER,
) -> None:
    """Write a small playable game, with tests, to start from."""
    with _making(name):
        package = write_game(name, template)
    # A line each, since Windows PowerShell has no `&&`.
    typer.echo(f"Wrote {name}. To play it:\n  cd {quoted(name)}\n  python -m {package}")
    typer.echo("To ship it, with PyInstaller installed:\n  pyinstaller play.py")


@new.command("mod")
def new_mod(context: typer.Context, name: Folder, mod: Mods = None) -> None:
    """Write a small mod of Stillfire to start from."""
    taken = {info.id for info in playable_content(context, mod).mods}
    with _making(name):
        write_mod(name, taken)
    typer.echo(f"Wrote {name}. To try it: {hitstop_command('play', '--watch', '--mod', name)}")


@contextmanager
def _making(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        fail(f"cannot make the folder {folder}: {error.strerror}")
    except ValueError as error:
        fail(str(error))
