"""The built-in console commands, and the lookup of a command by name."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from ecs._util.text import did_you_mean
from ecs.app import App, Scene, Tick
from ecs.app.console_command import BUILT_IN, ConsoleCommand


def available_commands(app: App) -> dict[str, tuple[ConsoleCommand, Scene]]:
    """Each command by name, with the scene that it runs in. A higher scene's hides a lower's."""
    known = {each.name: (each, scene) for scene in app.scenes[-1:] for each in _built_in()}
    for scene in app.scenes:
        known |= {name: (each, scene) for name, each in scene.core.console_commands.items()}
    return dict(sorted(known.items()))


def look_up(app: App, name: str) -> tuple[ConsoleCommand, Scene]:
    known = available_commands(app)
    if name not in known:
        hint = did_you_mean(name, known) or "; try 'help'"
        raise ValueError(f"there is no command {name!r}{hint}")
    return known[name]


@cache
def _built_in() -> list[ConsoleCommand]:
    functions: list[Callable[..., str]] = [_help, _pause, _resume, _speed]
    return [ConsoleCommand(*named) for named in zip(BUILT_IN, functions, strict=True)]


def _help(tick: Tick, command: str | None = None) -> str:
    """List the commands, or say all about one."""
    if command is not None:
        found, _ = look_up(tick.app, command)
        return f"{found.usage}\n{found.doc}".strip()
    listed = (each for each, _ in available_commands(tick.app).values())
    return "\n".join("\t".join([each.usage, *each.doc.splitlines()[:1]]) for each in listed)


def _pause(tick: Tick) -> str:
    """Pause every scene that is running."""
    for scene in tick.app.running_scenes:
        if not scene.time.paused:
            scene.time.core.pauses.start(None, "the console")
    return "Paused."


def _resume(tick: Tick) -> str:
    """End every pause, the game's own too, and a halt."""
    app = tick.app
    stopped = app.halted or any(scene.time.paused for scene in app.scenes)
    app.halted = False
    for scene in app.scenes:
        scene.time.resume()
    message = "Resumed." if stopped else "Nothing was paused."
    return f"{message} The scene is still frozen: F3 shows why." if tick.time.is_frozen else message


def _speed(tick: Tick, speed: float | None = None) -> str:
    """Set app.speed, or show it."""
    if speed is not None:
        tick.app.speed = speed
    return f"The speed is {tick.app.speed:g}."
