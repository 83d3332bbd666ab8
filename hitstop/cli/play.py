"""The command that opens the game."""

import math
import secrets
import traceback
from collections.abc import Callable
from contextlib import closing, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ecs.mods import printable
from hitstop.cli.replay import Record, check_record
from hitstop.cli.shared import (
    Mods,
    PlanetName,
    ShipName,
    Speed,
    Telemetry,
    Watch,
    check_telemetry,
    chosen_run,
    playable_content,
    print_result,
)
from hitstop.cli.windows import Dev, Renderer, chosen_renderer, finds_display, game_window, is_dev
from hitstop.game import home_folder, result_of
from hitstop.host import GameHost, Options
from hitstop.profile import Profile

if TYPE_CHECKING:
    from ecs.window import Window

HEADLESS_SECONDS = 30
STEPS_PER_SECOND = 60
SCREENSHOT_SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp")


def play(
    context: typer.Context,
    seed: Annotated[int | None, typer.Option(help="Skip the title, and play this seed.")] = None,
    ship: ShipName = None,
    planet: PlanetName = None,
    speed: Speed = 1.0,
    autopilot: Annotated[bool, typer.Option("--autopilot", help="Watch it play itself.")] = False,
    screenshot: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Save a picture here, then quit.")
    ] = None,
    at: Annotated[float | None, typer.Option(help="Seconds to play before the picture.")] = None,
    telemetry: Telemetry = None,
    record: Record = None,
    watch: Watch = False,
    dev: Dev = False,
    renderer: Renderer = None,
    mod: Mods = None,
) -> None:
    """Open the game in a window."""
    _check_screenshot(screenshot, at)
    check_record(record, watch)
    drawn_by = chosen_renderer(context, renderer)
    content, seen = playable_content(context, mod), finds_display(drawn_by)
    first_seed = secrets.randbelow(1_000_000) if seed is None else seed
    definition = chosen_run(content, first_seed, ship, planet)
    check_telemetry(telemetry)
    if not seen:
        seconds = HEADLESS_SECONDS if screenshot is None else at or 0
        typer.echo(f"No display was found, so the autopilot plays {seconds:g} s without a window.")
    by_hand = seen and not autopilot and screenshot is None
    profile = Profile(home_folder(), tell=lambda notice: _tell(printable(notice)))
    dev = is_dev(context, dev)
    options = Options(speed, autopilot or not seen, by_hand, watch, telemetry, record, dev)
    host = GameHost(content, profile, definition, options)
    begin = host.show_title if by_hand and seed is None else host.start_run
    with (
        # Before the run, so that a window which cannot open leaves no abandoned run behind.
        game_window(host.app, "Stillfire", drawn_by) if seen else nullcontext() as window,
        closing(host),
    ):
        if window and screenshot is None:
            _play_in(window, host, begin)
        else:
            with host.replays.on_crash():
                begin()
                if screenshot is not None:
                    host.take_screenshot(screenshot, at or 0.0, window)
                else:
                    host.play_headless(HEADLESS_SECONDS * STEPS_PER_SECOND)
    if host.crashed:
        raise typer.Exit(1)
    if host.last_run is not None:
        with suppress(OSError):  # a closed terminal may be what ended it
            print_result(host.last_run.definition.seed, result_of(host.last_run.scene))


def _play_in(window: "Window", host: GameHost, begin: Callable[[], None]) -> None:
    def report(error: Exception) -> None:
        _tell("".join(traceback.format_exception(error)).rstrip())

    with host.catching_crashes(report):
        begin()
    while host.app.scenes:
        with host.catching_crashes(report):
            window.run()


def _tell(text: str) -> None:
    with suppress(OSError):  # the terminal has been closed, and the run is yet to be saved
        typer.echo(text, err=True)


def _check_screenshot(file: Path | None, at: float | None) -> None:
    if at is not None and not 0 <= at < math.inf:
        raise typer.BadParameter(f"must be finite and at least 0, not {at}", param_hint="--at")
    if file is None:
        if at is not None:
            raise typer.BadParameter("needs --screenshot FILE", param_hint="--at")
    elif file.suffix.lower() not in SCREENSHOT_SUFFIXES:
        endings = ", ".join(SCREENSHOT_SUFFIXES)
        raise typer.BadParameter(f"must end in one of {endings}", param_hint="--screenshot")
    elif not file.parent.is_dir():
        raise typer.BadParameter(f"there is no folder {file.parent}", param_hint="--screenshot")
