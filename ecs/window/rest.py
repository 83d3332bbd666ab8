"""Decides how little a window may do while nobody is playing."""

import pygame

from ecs.app import App
from ecs.ui import Menu
from ecs.window.pacing import PERIOD

# In turns of the loop, which are 1/60 s apart in a rest.
_TURNS_APART, _UNATTENDED_TURNS_APART = 5, 60
# Long enough for a menu's own animation to end.
_SECONDS_AWAKE = 1.0
_SECONDS_ATTENDED = 10.0

_HIDES = pygame.WINDOWHIDDEN, pygame.WINDOWMINIMIZED
_SHOWS = pygame.WINDOWSHOWN, pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED
# A stick at rest jitters. One that is pushed holds a control, which wakes the window.
_NOISE = pygame.JOYAXISMOTION, pygame.CONTROLLERAXISMOTION


class Rest:
    """Only a paused game runs fewer frames, so a rest never changes what a running one computes."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._is_hidden, self._has_focus = False, True
        self._quiet = 0.0  # seconds since anything happened
        self._turn = 0
        self._has_events = False
        self._last_seen: object = None
        self.runs_frame = self.draws = True
        self.is_resting = False
        self.raw_dt = 0.0

    def hear(self, event: pygame.Event) -> None:
        if event.type in _HIDES or event.type in _SHOWS:
            self._is_hidden = event.type in _HIDES
        elif event.type in (pygame.WINDOWFOCUSGAINED, pygame.WINDOWFOCUSLOST):
            self._has_focus = event.type == pygame.WINDOWFOCUSGAINED
        self._has_events |= event.type not in _NOISE
        # A timer's or a library's event needs a frame, but is no sign of a player.
        if event.type < pygame.USEREVENT and event.type not in _NOISE:
            self._quiet = 0.0

    def plan_turn(self, seconds: float, *, inspecting: bool) -> None:
        """`seconds` have passed since the last turn."""
        app, is_paused = self._app, self._is_paused()
        # The time of the turns that ran no frame goes to the next, unless the game would get it.
        self.raw_dt = seconds + (self.raw_dt if is_paused and not self.runs_frame else 0)
        seen = is_paused, [id(scene) for scene in app.scenes]
        is_busy = inspecting or not app.rests or app.input.is_touched or seen != self._last_seen
        self._quiet, self._last_seen = 0.0 if is_busy else self._quiet + seconds, seen
        is_idle = self._quiet >= _SECONDS_AWAKE and (is_paused or not self._has_focus)
        has_left = not self._has_focus or self._quiet >= _SECONDS_ATTENDED
        is_unattended = self._is_hidden or (is_paused and has_left)
        apart = _UNATTENDED_TURNS_APART if is_unattended else _TURNS_APART
        self._turn = (self._turn + 1) % apart if is_idle else 0
        is_due = self._turn == 0
        # A longer frame would be capped, which would slow the animation of a menu that is seen.
        is_full = self.raw_dt + PERIOD > app.max_frame and not self._is_hidden
        must_run = self._has_events or is_full
        self.runs_frame, self._has_events = is_due or must_run or not is_paused, False
        self.draws = is_due and not self._is_hidden
        self.is_resting = is_idle or self._is_hidden

    def _is_paused(self) -> bool:
        app = self._app
        running = app.running_scenes
        covers = len(running) < len(app.scenes)
        return app.halted or all(
            scene.time.paused or (covers and isinstance(scene, Menu)) for scene in running
        )
