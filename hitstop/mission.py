"""The handle on one run, for tests, bots and hosts."""

import math
import operator
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from components.menus import QuitGame
from components.results import GameOver, Results
from components.rewards import Banish, PickCard, Reroll, RewardShown
from components.run import (
    Abandon,
    DeclineRevive,
    LeaveRun,
    Recover,
    Restart,
    Revive,
    ReviveDismissed,
    ReviveOffered,
)
from components.run_definition import RunDefinition
from components.sandbox import Reply
from components.screens import PhaseChanged, Refused, RunPhase
from components.ship import Ship
from components.weapons import SetWeaponMode
from components.wheel import LeaveWheel, SpinWheel
from ecs import App, Clock, Phase, Position, Scene, System, Tick, World, drawn_position, system
from ecs.draw import Letterbox
from ecs.kernels import warm_up
from ecs.mods import Content
from hitstop.definition import checked
from hitstop.game import load_content, new_run, new_sandbox
from hitstop.settings import add_settings
from hitstop.telemetry import Recording, record
from systems.cards.text import Offer, offered
from systems.look.camera import follow_ship
from systems.run.results import results_so_far
from systems.screens import phase_of
from systems.ship.controls import trigger_of
from systems.weapons.offers import mounted

if TYPE_CHECKING:
    from hitstop.sandbox import Sandbox

_EXITS = {Restart: "restart", LeaveRun: "title", QuitGame: "quit"}


class MissionError(RuntimeError):
    """The call does not fit the state of the run, and has changed nothing."""


class Pose(NamedTuple):
    """In pixels from the top left, and radians clockwise from pointing right."""

    x: float
    y: float
    angle: float


class Slot(NamedTuple):
    weapon: str
    level: int
    manual: bool


def _ignore(_: object) -> None:
    """The callback that a host has not set."""


@dataclass(slots=True, kw_only=True)
class Callbacks:
    """Each is called once the frame or the call that caused it is over, so it may call back.

    `left` follows a menu's "restart", "title" or "quit". The run is over by then, abandoned if
    need be, and what comes next is for the host to decide.
    """

    phase_changed: Callable[[str], object] = _ignore
    reward_shown: Callable[[list[Offer]], object] = _ignore
    revive_offered: Callable[[ReviveOffered], object] = _ignore
    revive_dismissed: Callable[[ReviveDismissed], object] = _ignore
    game_over: Callable[[Results], object] = _ignore
    left: Callable[[str], object] = _ignore


class Mission:
    """One run of Stillfire, driven a frame at a time with no window.

    A bad definition raises `DefinitionError`, a bad argument `ValueError` or `TypeError`, and a
    call at the wrong time `MissionError`. None of them changes anything. The run's events are
    added to the `telemetry` file, and one that cannot be opened raises `OSError`.
    """

    def __init__(
        self,
        definition: RunDefinition | Mapping[str, object] | None = None,
        *,
        content: Content | None = None,
        on: Callbacks | None = None,
        autopilot: bool = False,
        god: bool = False,
        picture: bool = True,
        sandbox: bool = False,
        telemetry: str | PathLike[str] | None = None,
    ) -> None:
        content = content or load_content()
        self.definition = checked(content, {} if definition is None else definition)
        """What the run was started from."""
        self._telemetry = None if telemetry is None else Path(telemetry)
        if self._telemetry is not None:
            self._telemetry.open("ab").close()
        self._recording: Recording | None = None
        self.on = on or Callbacks()
        """The callbacks that hear of the run's events."""
        self.app = App()
        """The app that runs it."""
        self.scene: Scene = (new_sandbox if sandbox else new_run)(
            content, self.definition, autopilot=autopilot, god=god, picture=picture
        )
        """The run's scene."""
        if not picture:
            self.scene.add_system(follow_ship)  # for `ship_on_screen`
        self.scene.add_system(self._listener())
        self.scene.world.add_resource(add_settings(self.app))
        self._size = self.app.canvas.size
        self._calls: deque[Callable[[], object]] = deque()
        self._refusals: list[Refused] = []
        self._replies: list[Reply] = []
        self._has_sandbox = sandbox
        self._ways_out: list[str] = []
        self._ship = Pose(self._size[0] / 2, self._size[1] / 2, 0.0)
        self._started = self._closed = self._calling = False

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.close()

    # Running

    def start(self) -> Self:
        """Load the kernels and launch the ship. A `with` block does this, and closes afterwards."""
        if self._started or self._closed:
            raise MissionError(f"the mission is already {'closed' if self._closed else 'started'}")
        self._started = True
        if self._telemetry is not None:
            self._recording = record(self.scene, self._telemetry)
        warm_up()  # or a frame would wait for a kernel, at the first shot of its kind
        self.app.reset()
        self.app.push(self.scene)
        self.frame(0.0)
        return self

    def frame(self, raw_dt: float = 1 / 60) -> None:
        """Run one frame that took `raw_dt` seconds. `app.canvas` then holds its picture."""
        self._require_running()
        self._advance(raw_dt)
        self._call_back()

    def pause(self) -> None:
        """Pause the run until `resume`."""
        self._require_running()
        if self.paused or phase_of(self.scene.world) is RunPhase.RESULTS:
            raise MissionError(f"the run is already {'paused' if self.paused else 'over'}")
        self.scene.time.pause()

    def resume(self) -> None:
        """End the pause, even one that the player began from the pause menu."""
        self._require_running()
        if not self.paused:
            raise MissionError("the run is not paused")
        self.scene.time.resume()

    def close(self) -> None:
        """Free the run. Closing again is harmless."""
        if not self._closed:
            self._closed = True
            self._calls.clear()
            if self._recording is not None:
                self._recording.finish()
            self.app.quit()
            self.app.reset()
            self.scene.world.close()

    # Flying

    def steer(self, x: float, y: float) -> None:
        """Hold a direction, from -1 to 1 on each axis, with y pointing down."""
        self._require_running()
        if not (-1 <= x <= 1 and -1 <= y <= 1):
            raise ValueError(f"x and y must be from -1 to 1, not {x} and {y}")
        for action, value in ("left", -x), ("right", x), ("up", -y), ("down", y):
            self.app.input.press(action, max(value, 0.0))

    def fire(self, held: bool = True, *, slot: int | None = None) -> None:
        """Hold or release the trigger of all manual weapons, or of the one in `slot`, from 0."""
        weapons, action = mounted(self._running_world()), "fire"
        if slot is not None:
            action = trigger_of(slot := operator.index(slot))
            if held and not 0 <= slot < len(weapons):
                raise MissionError(f"there is no weapon in slot {slot}")
            if held and not weapons[slot].manual:
                raise MissionError(f"the weapon in slot {slot} is automatic; use set_weapon_mode")
        self.app.input.press(action, float(bool(held)))

    def set_weapon_mode(self, slot: int, *, manual: bool) -> None:
        """Make one of the `weapons`, counted from 0, wait for `fire` or fire by itself."""
        self._command(SetWeaponMode(operator.index(slot), manual))

    def recover(self) -> None:
        """For a run that is stuck: clear the field and heal the ship, at the cost of the medal."""
        self._command(Recover())

    # Answering screens

    def select(self, slot: int) -> None:
        """Take one of the `cards`, counted from 0. It acts in the next step."""
        self._command(PickCard(operator.index(slot)))

    def reroll(self) -> None:
        """Spend a reroll on new `cards`."""
        self._command(Reroll())

    def banish(self, slot: int) -> None:
        """Spend a banish to keep one of the `cards` out of the rest of the run."""
        self._command(Banish(operator.index(slot)))

    def spin_wheel(self) -> None:
        """Spin the wheel that is open."""
        self._command(SpinWheel())

    def leave_wheel(self) -> None:
        """Close the wheel."""
        self._command(LeaveWheel())

    def revive(self) -> None:
        """Take the revive that is on offer."""
        self._command(Revive())

    def decline_revive(self) -> None:
        """Turn down the revive, which ends the run."""
        self._command(DeclineRevive())

    def abandon(self) -> None:
        """Go straight to the results, from any phase before them."""
        self._command(Abandon())

    # Reading the state

    @property
    def phase(self) -> str:
        """`playing`, `levelup`, `dead`, `level_advance`, `complete` or `results`."""
        self._require_running()
        return phase_of(self.scene.world).name.lower()

    @property
    def paused(self) -> bool:
        """Whether the host or the player has paused the run."""
        self._require_running()
        return self.scene.time.paused

    @property
    def cards(self) -> list[Offer]:
        """Those of the open reward. In phase `levelup` with none, the wheel is open."""
        self._require_running()
        return offered(self.scene.world)

    @property
    def weapons(self) -> list[Slot]:
        """The name, the level and the mode of each weapon, by slot."""
        self._require_running()
        held = mounted(self.scene.world)
        return [Slot(each.kind.name, each.level, each.manual) for each in held if each.kind]

    @property
    def ship_on_screen(self) -> Pose:
        """Where the last frame drew the ship, on a screen of the size given to `resize`."""
        self._require_running()
        box = Letterbox.fit(self.app.canvas.size, self._size)
        return Pose(*box.to_window(self._ship.x, self._ship.y), self._ship.angle)

    def resize(self, width: int, height: int) -> None:
        """Say how large the host's screen is. The picture keeps its shape within it."""
        self._require_running()
        size = operator.index(width), operator.index(height)
        if min(size) < 1:
            raise ValueError(f"width and height must be at least 1, not {width} and {height}")
        self._size = size

    def result(self) -> Results:
        """How the run stands so far, or how it ended."""
        self._require_running()
        return results_so_far(self.scene.world)

    @property
    def sandbox(self) -> "Sandbox":
        """The handle that spawns, grants and sets things, if the mission has `sandbox=True`."""
        from hitstop.sandbox import Sandbox

        if not self._has_sandbox:
            raise MissionError("this mission has no sandbox; use Mission(sandbox=True)")
        return Sandbox(self._running_world, self._sandbox_command)

    def _running_world(self) -> World:
        self._require_running()
        return self.scene.world

    def _sandbox_command(self, command: object) -> tuple[int, ...]:
        self._require_running()
        self.scene.command(command)
        self._advance(0.0)
        reply = next((each for each in self._replies if each.command is command), None)
        if reply is None:
            self.scene.cancel_command(command)
            raise MissionError("the run takes no commands while it is halted or covered")
        self._call_back()
        if reply.status != "done":
            raise (ValueError if reply.status == "mistaken" else MissionError)(reply.text)
        return reply.entities

    def _require_running(self) -> None:
        if not self.app.scenes:
            over = self._started or self._closed
            raise MissionError("the mission is closed" if over else "call start() first")

    def _command(self, command: object) -> None:
        """Apply a command at once, by running a frame with a dt of 0."""
        self._require_running()
        self.scene.command(command)
        self._advance(0.0)
        reasons = [each.reason for each in self._refusals if each.command is command]
        self._call_back()
        if reasons:
            raise MissionError(reasons[0])

    def _advance(self, raw_dt: float) -> None:
        self._refusals.clear()
        self._replies.clear()
        self.app.frame(raw_dt)
        # A countdown that has just run out must not act between two of the host's calls.
        if self.app.scenes and self.scene.pending_commands:
            self.app.frame(0.0)

    def _call_back(self) -> None:
        """Run the queued callbacks in order, including any that a callback causes."""
        if self._calling:
            return
        self._calling = True
        try:
            while self._calls:
                self._calls.popleft()()
        finally:
            self._calling = False

    def _handle_exit(self, tick: Tick) -> None:
        """A player who asks to leave ends the run first, so `game_over` always comes."""
        self._ways_out += (way for kind, way in _EXITS.items() if tick.read(kind))
        if not self._ways_out:
            return
        if phase_of(tick.world) is RunPhase.RESULTS:
            self._calls += (partial(self.on.left, way) for way in self._ways_out)
            self._ways_out.clear()
        else:
            tick.scene.command(Abandon())

    def _listener(self) -> System:
        @system(clock=Clock.RAW, phase=Phase.RENDER)
        def tell_host(tick: Tick) -> None:
            on, calls = self.on, self._calls
            self._refusals += tick.read(Refused)
            self._replies += tick.read(Reply)
            calls += (partial(on.revive_dismissed, each) for each in tick.read(ReviveDismissed))
            for change in tick.read(PhaseChanged):
                calls.append(partial(on.phase_changed, change.now.name.lower()))
            if tick.read(RewardShown) and (cards := offered(tick.world)):
                calls.append(partial(on.reward_shown, cards))
            calls += (partial(on.revive_offered, each) for each in tick.read(ReviveOffered))
            for over in tick.read(GameOver):
                tick.time.resume()
                calls.append(partial(on.game_over, over.results))
            self._handle_exit(tick)
            for entity, (ship, _) in tick.world.each(Ship, Position):
                x, y = tick.camera.to_screen(*drawn_position(tick, entity), tick.canvas.size)
                self._ship = Pose(x, y, math.remainder(ship.heading, math.tau))

        return tell_host
