"""The command that plays a replay, and the option that records one."""

import os
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeAlias

import typer

from components.run_definition import RunDefinition
from ecs.mods import printable
from ecs.replay import ReplayError
from hitstop.cli.shared import Mods, Speed, fail, playable_content, print_result
from hitstop.cli.windows import Renderer, chosen_renderer, finds_display, game_window
from hitstop.game import result_of
from hitstop.replays import changes_since, load_replay, playback

if TYPE_CHECKING:
    from ecs.window import RendererName

Record: TypeAlias = Annotated[
    Path | None, typer.Option(dir_okay=False, help="Write a replay to this file.")
]


def replay(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="What --record, or a crash, wrote.")],
    verify: Annotated[
        bool, typer.Option("--verify", help="Check it with no window. Exits 1 if it differs.")
    ] = False,
    speed: Speed = 1.0,
    renderer: Renderer = None,
    mod: Mods = None,
) -> None:
    """Play a recorded run again."""
    drawn_by = chosen_renderer(context, renderer)
    try:
        content = playable_content(context, mod)
        recorded = load_replay(file, content)
        for change in changes_since(recorded, content):
            typer.echo(printable(change), err=True)
        seen = not verify and _has_display(drawn_by)
        app = playback(recorded, content, seen=seen, rate=speed)
    except ReplayError as error:
        fail(printable(str(error)))
    (scene,) = app.scenes
    if recorded.crash:
        typer.echo(printable(f"The recording ends in a crash: {recorded.crash}"), err=True)
    if recorded.stopped_by:
        typer.echo(printable(f"The recording stops early, before {recorded.stopped_by}."), err=True)
    with game_window(app, "Stillfire replay", drawn_by) if seen else nullcontext() as window:
        try:
            window.run() if window else app.verify()
        except Exception as error:
            error.add_note(f"at step {scene.time.steps} of the replay")
            raise
        finally:
            if app.difference:
                typer.echo(printable(f"Differs: {app.difference}."))
    if app.difference:
        raise typer.Exit(1)
    if not app.finished:
        return
    if not seen:
        print_result(scene.world.resource(RunDefinition).seed, result_of(scene))
    if recorded.crash:
        typer.echo(f"Played {recorded.steps} steps, and the crash did not happen again.")
    else:
        typer.echo(f"Verified: all {recorded.steps} steps are as recorded.")


def check_record(file: Path | None, watch: bool = False) -> None:
    """Check the file before the run starts. Only an earlier replay may be overwritten."""
    if file is None:
        return
    if watch:
        raise typer.BadParameter("cannot go with --watch", param_hint="--record")
    if not (file.parent.is_dir() and os.access(file.parent, os.W_OK)):
        cause = f"there is no folder {file.parent} to write in"
        raise typer.BadParameter(cause, param_hint="--record")
    if file.exists() and not file.is_file():  # reading CON or a pipe would wait for ever
        raise typer.BadParameter(f"{file} is a device or a pipe", param_hint="--record")
    try:
        if file.exists() and file.stat().st_size:
            load_replay(file)
    except ReplayError as error:
        cause = printable(f"{error}; it is left as it is, so choose another name")
        raise typer.BadParameter(cause, param_hint="--record") from None


def _has_display(renderer: "RendererName") -> bool:
    if not (found := finds_display(renderer)):
        typer.echo("No display was found, so the replay is checked without a window.")
    return found
