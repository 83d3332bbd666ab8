"""A sitting at the game: the title screen and one run after another, until the player quits."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from components.menus import ContinueRun, Menu, PauseMenu, QuitGame, StartRun, Title, TitleLook
from components.results import GameOver, Results
from components.run import LeaveRun, Restart, Run
from components.run_definition import RunDefinition
from components.screens import RunPhase
from components.settings import SettingsChanged
from components.weapons import Stowed
from ecs import App, Clock, Phase, Scene, Tick, system
from ecs.mods import Content, Watcher
from ecs.replay import ReplayError
from ecs.saves import SaveError
from hitstop.controls import bind_controls
from hitstop.game import new_run, parting_results
from hitstop.profile import FILE_NAME, Profile
from hitstop.replays import ReplayKeeper
from hitstop.save_slot import SaveSlot
from hitstop.saved_run import new_token
from hitstop.simulate import play_out
from hitstop.telemetry import Recording, record
from hitstop.title import attract_scene, title_scene
from systems.menus.hangar import chosen_planet, chosen_ship
from systems.menus.keymap import unusable
from systems.screens import phase_of

if TYPE_CHECKING:
    from ecs.window import Window


@dataclass(frozen=True, slots=True)
class Options:
    """Only `counted` runs are saved, enter the history and have the tutorial."""

    speed: float = 1.0
    autopilot: bool = False
    counted: bool = True
    watch: bool = False  # reload edited mods
    telemetry: Path | None = None
    replay: Path | None = None
    dev: bool = False  # backquote opens the console


@dataclass(slots=True)
class Flight:
    """One run of a sitting. It is `over` once it has its results or has been saved."""

    definition: RunDefinition
    scene: Scene
    token: str = field(default_factory=new_token)
    recording: Recording | None = None
    over: bool = False
    save_failed: bool = False


class Sitting:
    """Begin with `show_title` or `start_run`, and `close` it. Each run takes the next seed."""

    def __init__(
        self, content: Content, profile: Profile, first: RunDefinition, options: Options
    ) -> None:
        self.app = App(dev=options.dev)
        self.last_run: Flight | None = None
        self.replays = ReplayKeeper(options.replay)
        self._loaded = content
        self._profile = profile
        self._slot = SaveSlot(profile.folder, profile.notify)
        self._next = first
        self._options = options
        self._watcher = Watcher(content) if options.watch else None
        self._keymap = bind_controls(self.app, profile.bindings)
        for action, control in unusable(self._keymap):
            profile.notify(f"{FILE_NAME}: bindings.{action}: {control!r} cannot be bound to it.")

    def show_title(self) -> None:
        self._leave()
        title = title_scene(self._content, self._profile, self._next)
        if self._options.counted and (saved := self._slot.find()):
            title.world.resource(Title).saved_run = saved.about.summary
        self._equip(title, self._attend_title)
        self._attract(title)

    def start_run(self) -> None:
        self._leave()
        played = self._profile.runs_played if self._options.counted else None
        definition = replace(self._next, runs_played=played)
        self._next = replace(self._next, seed=definition.seed + 1)
        scene = new_run(self._content, definition, autopilot=self._options.autopilot)
        self._launch(Flight(definition, scene))

    def continue_run(self) -> None:
        """If the saved run cannot be loaded, a notice says why, and nothing else happens."""
        if (saved := self._slot.find()) is None:
            self._profile.notify("There is no saved run any more.")
            return
        try:
            scene, missing = saved.resume(self._content)
        except SaveError as error:
            self._profile.notify(f"{error}. It is left as it is.")
            return
        if missing:
            self._profile.notify(f"Kept aside until its mod is back: {', '.join(missing)}.")
        for _, (stowed,) in scene.world.each(Stowed):
            self._profile.notify(f"{stowed.title} is stowed until a weapon slot is free.")
        self._leave()
        run = saved.about.definition
        ship, planet = (flown := scene.world.resource(Run)).ship, flown.planet
        self._next = replace(self._next, ship=ship, planet=planet, challenge=run.challenge)
        self._launch(Flight(run, scene, saved.about.token), saved.save.data)

    def close(self) -> None:
        """A run that is still unsaved has crashed or been interrupted, so its last save stands."""
        if (flight := self.last_run) is not None and self._is_to_be_saved(flight):
            flight.over = self._slot.holds(flight.token)
        self._leave()
        self._save_replays()

    def play_unseen(self, steps: int) -> None:
        """Play the run with no window, for exactly this many steps or to its end."""
        play_out(self.app, self.app.scenes[-1], steps, self.app.step)

    def photograph(self, file: Path, at: float, window: "Window | None") -> None:
        """Play for `at` seconds, in the window or off screen, then save the picture and stop."""
        from ecs.draw.software import save_screenshot

        def save_when_due() -> None:
            if self.app.scenes and self.app.scenes[-1].time.raw_elapsed >= at:
                window.screenshot(file) if window else save_screenshot(self.app.canvas, file)
                self.app.quit()

        if window:
            window.run(after_frame=save_when_due)
        while self.app.scenes:
            self.app.frame(self.app.step)
            save_when_due()

    @property
    def _content(self) -> Content:
        return self._watcher.content if self._watcher else self._loaded

    def _launch(self, flight: Flight, save: bytes | None = None) -> None:
        self.last_run, scene, options = flight, flight.scene, self._options
        scene.world.resource(PauseMenu).saves = options.counted
        scene.on_leave(lambda: self._suspend(flight))
        self._equip(scene, lambda tick: self._attend_run(tick, flight))
        self._follow_telemetry(flight)
        self.replays.follow(self.app, scene, self._content, autopilot=options.autopilot, save=save)
        self.app.speed = options.speed
        self.app.push(scene)

    def _equip(self, scene: Scene, attend: Callable[[Tick], None]) -> None:
        # In the last phase, so that every other system has heard a run out before it is left.
        @system(clock=Clock.RAW, phase=Phase.RENDER, run_while_paused=True)
        def attend_sitting(tick: Tick) -> None:
            if tick.read(SettingsChanged):
                self._profile.bindings = dict(self._keymap.chosen)
                self._profile.save_settings()
            self._save_replays()
            attend(tick)

        scene.world.add_resource(self._profile.settings)
        scene.world.add_resource(self._keymap)
        if self._options.counted:
            scene.world.add_resource(self._profile.learnt)
        scene.add_system(attend_sitting)
        if self._watcher:
            self._watcher.install(scene)

    def _attend_title(self, tick: Tick) -> None:
        world, title = tick.world, tick.world.resource(Title)
        ship, planet = chosen_ship(world).name, chosen_planet(world).name
        behind = self.app.scenes[0].world
        shown = behind.resource(Run)
        title.attract_age += tick.dt
        if tick.read(StartRun):
            self._next = replace(self._next, ship=ship, planet=planet, challenge=title.challenge)
            self.start_run()
        elif tick.read(ContinueRun):
            self.continue_run()
        elif tick.read(QuitGame):
            self._leave()
        elif (
            (shown.ship, shown.planet) != (ship, planet)
            or title.attract_age >= world.resource(TitleLook).attract_time
            or phase_of(behind) is not RunPhase.PLAYING
        ):
            self._attract(tick.scene)

    def _attract(self, title: Scene) -> None:
        """Put a fresh run of the chosen ship and planet behind the title."""
        world = title.world
        world.resource(Title).attract_age = 0.0
        ship, planet = chosen_ship(world).name, chosen_planet(world).name
        definition = RunDefinition(seed=self._next.seed - 1, ship=ship, planet=planet)
        self.app.quit()
        self.app.push(attract_scene(self._content, definition))
        self.app.push(title, pause_below=False)

    def _attend_run(self, tick: Tick, flight: Flight) -> None:
        self._follow_telemetry(flight)
        for over in tick.read(GameOver):
            self._remember(flight, over.results)
        if tick.read(Restart):
            self.start_run()
        elif tick.read(LeaveRun):
            self.show_title()
        elif tick.read(QuitGame):
            self._quit(flight)

    def _quit(self, flight: Flight) -> None:
        """If the run cannot be saved, the player is told before it is lost."""
        warned = flight.save_failed
        self._suspend(flight)
        menu = flight.scene.world.resource(Menu)
        if flight.save_failed and not warned and menu.trail:
            menu.top.remark = "The run cannot be saved. Choose again to quit anyway."
        else:
            self.app.quit()

    def _suspend(self, flight: Flight) -> None:
        if self._is_to_be_saved(flight):
            flight.over = self._slot.put(flight.scene, flight.token, self._content)
            flight.save_failed = not flight.over

    def _is_to_be_saved(self, flight: Flight) -> bool:
        """One that is as good as won gets its results instead."""
        world = flight.scene.world
        if flight.over or not self._options.counted or world.resource(Run).outcome != "playing":
            return False
        return parting_results(world).outcome != "won"

    def _follow_telemetry(self, flight: Flight) -> None:
        wanted = self._options.telemetry is not None or self._profile.settings.telemetry
        if flight.recording is not None:
            flight.recording.active = wanted
        elif wanted:
            name = f"{datetime.now():%Y%m%d-%H%M%S}-seed{flight.definition.seed}.jsonl"
            file = self._options.telemetry or self._profile.folder / "telemetry" / name
            flight.recording = record(flight.scene, file, self._profile.notify)

    def _save_replays(self) -> None:
        try:
            self.replays.save(except_for=self.app.scenes)
        except ReplayError as error:
            self._profile.notify(f"{error}.")

    def _remember(self, flight: Flight, results: Results) -> None:
        flight.over = True
        if self._options.counted:
            self._profile.add_run(flight.definition.seed, results)
            self._slot.clear(flight.token)

    def _leave(self) -> None:
        """Empty the stage. A run that has no results yet is abandoned."""
        if (flight := self.last_run) is not None and not flight.over:
            self._remember(flight, parting_results(flight.scene.world))
            if flight.recording is not None:
                flight.recording.finish()
        self.app.quit()
        self.app.reset()
