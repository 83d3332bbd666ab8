"""The commands that run the game."""

import math
import secrets
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from components.run_definition import RunDefinition
from ecs.mods.problems import printable
from hitstop import simulate as simulation
from hitstop import stress as stressing
from hitstop.cli.shared import (
    AsJson,
    Mods,
    Speed,
    above_zero,
    fail,
    playable_content,
    print_json,
    print_table,
)
from hitstop.definition import DefinitionError, checked
from hitstop.game import Result, home_folder
from hitstop.play import Options, Sitting
from hitstop.profile import Profile

HEADLESS_SECONDS = 30
STEPS_PER_SECOND = 60
SCREENSHOT_SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp")


def play(
    context: typer.Context,
    seed: Annotated[int | None, typer.Option(help="Skip the title, and play this seed.")] = None,
    ship: Annotated[str | None, typer.Option(help="Such as kestrel.")] = None,
    planet: Annotated[str | None, typer.Option(help="Such as meridian.")] = None,
    speed: Speed = 1.0,
    autopilot: Annotated[bool, typer.Option("--autopilot", help="Watch it play itself.")] = False,
    screenshot: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Save a picture here, then quit.")
    ] = None,
    at: Annotated[float | None, typer.Option(help="Seconds to play before the picture.")] = None,
    telemetry: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Add each run's events to this file.")
    ] = None,
    watch: Annotated[
        bool, typer.Option("--watch", help="Reload definitions and images as they are saved.")
    ] = False,
    mod: Mods = None,
) -> None:
    """Open the game in a window."""
    from ecs.window import has_display

    _check_screenshot(screenshot, at)
    content, window = playable_content(context, mod), has_display()
    first_seed = secrets.randbelow(1_000_000) if seed is None else seed
    try:
        definition = checked(content, RunDefinition(seed=first_seed, ship=ship, planet=planet))
    except DefinitionError as error:
        option, _, cause = str(error).partition(": ")
        raise typer.BadParameter(cause, param_hint=f"--{option}") from None
    _check_telemetry(telemetry)
    if not window:
        seconds = HEADLESS_SECONDS if screenshot is None else at or 0
        typer.echo(f"No display was found, so the autopilot plays {seconds:g} s without a window.")
    by_hand = window and not autopilot and screenshot is None
    profile = Profile(home_folder(), tell=lambda notice: typer.echo(printable(notice), err=True))
    options = Options(speed, autopilot or not window, by_hand, watch, telemetry)
    with closing(Sitting(content, profile, definition, options)) as sitting:
        if by_hand and seed is None:
            sitting.show_title()
        else:
            sitting.start_run()
        if screenshot is not None:
            sitting.photograph(screenshot, at or 0.0, window=window)
        elif window:
            sitting.play()
        else:
            sitting.play_unseen(HEADLESS_SECONDS * STEPS_PER_SECOND)
    if sitting.last_run is not None:
        _print_result(sitting.last_run.definition.seed, Result.of(sitting.last_run.scene))


def simulate(
    context: typer.Context,
    seed: int = 0,
    steps: Annotated[int, typer.Option(min=0, help="Stop after exactly this many.")] = 3600,
    fps: Annotated[
        float, typer.Option(callback=above_zero, help="The frame rate to imitate.")
    ] = 60.0,
    speed: Speed = 1.0,
    god: Annotated[bool, typer.Option("--god", help="The ship's hull never drops.")] = False,
    as_json: AsJson = False,
    mod: Mods = None,
) -> None:
    """Let the autopilot play with no window, and print the result."""
    content = playable_content(context, mod)
    try:
        result = simulation.simulate(content, seed, steps, fps=fps, speed=speed, god=god)
    except simulation.StuckError as error:
        fail(str(error))
    if as_json:
        print_json({"seed": seed, **asdict(result)})
    else:
        _print_result(seed, result)


def stress(
    context: typer.Context,
    enemies: Annotated[int, typer.Option(min=0)] = 10_000,
    bullets: Annotated[int, typer.Option(min=0)] = 40_000,
    steps: Annotated[int, typer.Option(min=1, help="How many to time.")] = 300,
    seed: int = 0,
    as_json: AsJson = False,
    mod: Mods = None,
) -> None:
    """Time the game's own systems while they hold these numbers of enemies and bullets."""
    report = stressing.stress(playable_content(context, mod), enemies, bullets, steps, seed)
    if as_json:
        print_json(report)
        return
    print_table((name, value) for name, value in asdict(report).items() if name != "system_ms")
    typer.echo()
    by_system = ((name, f"{ms:.3f}") for name, ms in report.system_ms.items())
    print_table(by_system, header=("system", "ms a step"))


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


def _check_telemetry(file: Path | None) -> None:
    try:
        if file is not None:
            file.open("ab").close()
    except OSError as error:
        cause = f"cannot write to {file}: {error.strerror}"
        raise typer.BadParameter(cause, param_hint="--telemetry") from None


def _print_result(seed: int, result: Result) -> None:
    print_table([("seed", seed), *asdict(result).items()])
