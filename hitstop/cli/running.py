"""The commands that run the game."""

import math
import secrets
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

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
from hitstop.game import Result
from hitstop.play import Sitting

HEADLESS_SECONDS = 30
STEPS_PER_SECOND = 60
SCREENSHOT_SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp")


def play(
    context: typer.Context,
    seed: Annotated[int | None, typer.Option(help="Random if left out.")] = None,
    speed: Speed = 1.0,
    autopilot: Annotated[bool, typer.Option("--autopilot", help="Watch it play itself.")] = False,
    screenshot: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Save a picture here, then quit.")
    ] = None,
    at: Annotated[float | None, typer.Option(help="Seconds to play before the picture.")] = None,
    watch: Annotated[
        bool, typer.Option("--watch", help="Reload definitions and images as they are saved.")
    ] = False,
    mod: Mods = None,
) -> None:
    """Open the game in a window."""
    from ecs.window import has_display

    _check_screenshot(screenshot, at)
    content = playable_content(context, mod)
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    window = has_display()
    if not window:
        seconds = HEADLESS_SECONDS if screenshot is None else at or 0
        typer.echo(f"No display was found, so the autopilot plays {seconds:g} s without a window.")
    if not window and screenshot is None:
        steps = HEADLESS_SECONDS * STEPS_PER_SECOND
        _print_result(seed, simulation.simulate(content, seed, steps, speed=speed))
        return
    sitting = Sitting(content, seed, speed=speed, autopilot=autopilot or not window, watch=watch)
    if screenshot is None:
        sitting.play()
    else:
        sitting.photograph(screenshot, at or 0.0, window=window)
    _print_result(sitting.seed, sitting.result)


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


def _print_result(seed: int, result: Result) -> None:
    print_table([("seed", seed), *asdict(result).items()])
