"""Hot reload: edits to mods' data and systems show in the running game."""

from dataclasses import dataclass, field

from ecs._util.text import printable
from ecs.app import Scene, Tick, system
from ecs.draw import Canvas
from ecs.mods.content import Content
from ecs.mods.hot_reload.reloading import is_stale, keeps_all, names_in, refresh, reloaded, track
from ecs.mods.problems import Problem
from ecs.schedule import Phase
from ecs.time import Clock
from ecs.world import presentation

POLL_PERIOD = 0.25  # seconds: quicker than a glance from the editor to the game

_SHOWN = 6
_LONGEST = 400
_LAYER = 2**30
_MARGIN = 12
_TEXT_SIZE = 16
_ERROR_COLOR = 0x480C14
_NOTE_COLOR = 0x14284A


class Watcher:
    """Keeps `content` at the latest version that loaded, and `problems` at the latest errors.

    Make it before anything is spawned: only entities spawned from then on follow edits.
    """

    def __init__(self, content: Content) -> None:
        track(content)
        self.content = content
        """The latest content that loaded with no mod lost."""
        self.problems: list[Problem] = content.errors
        """The errors of the latest edit."""
        self._latest = content

    def install(self, scene: Scene) -> None:
        """Keep up to date a scene that has `content` installed."""
        scene.world.add_resource(_Watching(self, self.content))
        scene.add_system(reload_edited_mods)
        scene.add_system(draw_mod_problems)

    def poll(self) -> None:
        """Read the mods again if their files changed. An edit that breaks a mod is ignored."""
        if not is_stale(self._latest):
            return
        self._latest = latest = reloaded(self.content)
        self.problems = latest.errors
        if keeps_all(self.content, latest):
            self.content = latest


@presentation
@dataclass(slots=True)
class _Watching:
    watcher: Watcher = field(repr=False)
    applied: Content = field(repr=False)
    waited: float = 0.0
    deleted: set[str] = field(default_factory=set)  # but kept, since entities may refer to them


@system(clock=Clock.RAW, phase=Phase.INPUT, run_while_paused=True)
def reload_edited_mods(tick: Tick) -> None:
    """Poll a few times a second, and bring this scene up to the latest good content."""
    watching = tick.world.resource(_Watching)
    watching.waited += tick.dt
    if watching.waited >= POLL_PERIOD:
        watching.waited = 0.0
        watching.watcher.poll()
    if watching.applied is not watching.watcher.content:
        earlier, watching.applied = watching.applied, watching.watcher.content
        watching.deleted = (watching.deleted | names_in(earlier)) - names_in(watching.applied)
        refresh(tick.scene, earlier, watching.applied)
        watching.applied.add_options(tick.app)


@system(clock=Clock.RAW, phase=Phase.RENDER, run_while_paused=True)
def draw_mod_problems(tick: Tick) -> None:
    """Write the first few errors across the top of the screen, or else what was deleted."""
    watching = tick.world.resource(_Watching)
    if problems := watching.watcher.problems:
        if (content := watching.watcher.content).errors != problems:
            lines = ["The edit is not applied. The last good version is running."]
        else:
            lines = [
                f"These {'mods' if content.skipped else 'texts'} are skipped. Fix them and save."
            ]
        lines += [str(problem)[:_LONGEST] for problem in problems[:_SHOWN]]
        if len(problems) > _SHOWN:
            lines.append(f"and {len(problems) - _SHOWN} more")
        _draw_banner(tick.canvas, "\n".join(lines), _ERROR_COLOR)
    elif watching.deleted:
        names = printable(", ".join(sorted(watching.deleted)))[:_LONGEST]
        _draw_banner(tick.canvas, f"Deleted, but in use until you restart: {names}", _NOTE_COLOR)


def _draw_banner(canvas: Canvas, text: str, color: int) -> None:
    width = canvas.size[0]
    wrap = max(width - 2 * _MARGIN, _TEXT_SIZE)
    height = canvas.measure(text, size=_TEXT_SIZE, wrap=wrap)[1] + 2 * _MARGIN
    canvas.rect(0, 0, width, height, color=color, opacity=0.92, layer=_LAYER, screen=True)
    canvas.text(text, _MARGIN, _MARGIN, size=_TEXT_SIZE, wrap=wrap, layer=_LAYER, screen=True)
