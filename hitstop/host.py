"""Hosts the game: the title screen and one run after another, until the player quits."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from components.menus import (
    ContinueRun,
    Crash,
    PauseMenu,
    QuitGame,
    StartRun,
    SwitchOffMod,
    Title,
    TitleLook,
)
from components.results import GameOver, Results
from components.run import LeaveRun, Restart, Run
from components.run_definition import RunDefinition
from components.screens import RunPhase
from components.sectors import Sector
from ecs import App, Clock, Phase, Scene, Tick, system
from ecs.i18n import tr
from ecs.mods import Content, Watcher, without_mod
from ecs.replay import ReplayError
from ecs.saves import SaveError
from hitstop.autosave import Autosave
from hitstop.crash import crash_of, crash_scene
from hitstop.game import new_run, results_on_quit
from hitstop.profile import Profile
from hitstop.replays import ReplayKeeper
from hitstop.save_slots import SaveSlot, free_slot, saved_runs
from hitstop.saved_run import SavedRun, absent_mods, new_token, notices_of
from hitstop.settings import add_settings
from hitstop.simulate import play_out
from hitstop.telemetry import Recording, record
from hitstop.title import attract_scene, title_scene
from systems.menus.hangar import chosen_planet, chosen_ship
from systems.menus.running import menu_ui, remark
from systems.menus.title import ask_about_mods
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
class ActiveRun:
    """The run being played. It is `over` once it has its results, or is saved and left."""

    definition: RunDefinition
    scene: Scene
    token: str = field(default_factory=new_token)
    autosave: Autosave | None = None
    recording: Recording | None = None
    over: bool = False
    warned: bool = False  # the player has been told that it cannot be saved

    def end(self) -> None:
        self.over = True
        if self.autosave:
            self.autosave.slot.release()


class GameHost:
    """Begin with `show_title` or `start_run`, and `close` it. Each run takes the next seed."""

    def __init__(
        self, content: Content, profile: Profile, first: RunDefinition, options: Options
    ) -> None:
        self.app = App(dev=options.dev)
        self.last_run: ActiveRun | None = None
        self.replays = ReplayKeeper(options.replay)
        self.crashed = False
        self._profile = profile
        self._next = first
        self._options = options
        self._title: Scene | None = None  # set while only it or the run behind it can raise
        self._saved: list[SavedRun] = []  # the saves that the menu offers
        self._about_mods: set[str] = set()  # notices that a change of mods outdates
        self._settings = add_settings(self.app, profile.file)
        self._set_content(content)

    def show_title(self) -> None:
        self._clear_scenes()
        title, profile = title_scene(self._content, self._profile, self._next), self._profile
        self._saved = saved_runs(profile.folder, profile.notify) if self._options.counted else []
        self._offer_saved(title.world.resource(Title))
        self._connect(title, self._update_title)
        self._start_attract_mode(title)

    def start_run(self) -> None:
        self._clear_scenes()
        played = self._profile.runs_played if self._options.counted else None
        options = self._content.chosen_options(self.app)
        definition = replace(self._next, runs_played=played, options=options)
        self._next = replace(self._next, seed=definition.seed + 1)
        scene = new_run(self._content, definition, autopilot=self._options.autopilot)
        slot = free_slot(self._profile.folder) if self._options.counted else None
        self._launch(ActiveRun(definition, scene), slot)

    def continue_run(
        self, offered: SavedRun, ask: Callable[[list[str]], object] | None = None
    ) -> bool:
        """If it cannot be continued, a notice says why, and nothing else happens.

        Nor does anything happen if there is someone to `ask`, and a change of mods to tell them of.
        """
        file, self._title = offered.save.file, None
        try:
            with ExitStack() as on_failure:
                on_failure.callback((slot := SaveSlot(file)).release)
                # Another game may have played it on, or to its end, since it was offered.
                saved = SavedRun.read(file) if file.exists() else None
                if saved is None or saved.about.token != offered.about.token:
                    self._profile.notify(tr("That run is not saved any more."))
                    return False
                scene, missing = saved.resume(self._content, autopilot=self._options.autopilot)
                notices = list(notices_of(scene, missing))
                if ask and (changes := [*absent_mods(saved.save, self._content), *notices]):
                    ask(changes)
                    return False
                on_failure.pop_all()
        except SaveError as error:
            refusal = tr("{error}. It is left as it is.", error=error)
            self._notify_about_mods(" ".join([refusal, *absent_mods(offered.save, self._content)]))
            return False
        for notice in notices:
            self._notify_about_mods(notice)
        self._clear_scenes()
        run = saved.about.definition
        ship, planet = (flown := scene.world.resource(Run)).ship, flown.planet
        self._next = replace(self._next, ship=ship, planet=planet, challenge=run.challenge)
        self._launch(ActiveRun(run, scene, saved.about.token), slot, saved.save.data)
        return True

    @contextmanager
    def catching_crashes(self, report: Callable[[Exception], object]) -> Iterator[None]:
        """Pass an exception to `report`, show the crash screen, and keep the game open.

        An exception during the crash screen is raised.
        """
        try:
            with self.replays.on_crash():
                yield
        except Exception as error:
            if any(scene.world.try_resource(Crash) for scene in self.app.scenes):
                raise
            self.crashed = True
            report(error)
            self._show_crash(crash_of(error, self._content))

    def close(self) -> None:
        """A run that is still going has crashed or been interrupted, so it keeps its last save."""
        self._fall_back_on_save()
        self._clear_scenes()
        self._save_replays()

    def play_headless(self, steps: int) -> None:
        """Play the run with no window, for exactly this many steps or to its end."""
        play_out(self.app, self.app.scenes[-1], steps, self.app.step)

    def take_screenshot(self, file: Path, at: float, window: "Window | None") -> None:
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

    def _set_content(self, content: Content) -> None:
        self._loaded, self._attracts = content, True
        content.add_options(self.app)
        self._watcher = Watcher(content) if self._options.watch else None
        while self._about_mods:
            self._profile.notices.remove(self._about_mods.pop())

    def _notify_about_mods(self, notice: str) -> None:
        self._profile.notify(notice)
        self._about_mods.add(notice)

    def _launch(self, active: ActiveRun, slot: SaveSlot | None, save: bytes | None = None) -> None:
        self.last_run, scene, options = active, active.scene, self._options
        if slot is not None:
            active.autosave = Autosave(scene, active.token, slot, self._profile.notify)
        scene.world.resource(PauseMenu).saves = options.counted
        scene.on_leave(lambda: self._suspend(active))
        self._connect(scene, lambda tick: self._update_run(tick, active))
        self._follow_telemetry(active)
        self.replays.follow(self.app, scene, self._content, autopilot=options.autopilot, save=save)
        self.app.speed = options.speed
        self.app.push(scene)

    def _connect(self, scene: Scene, update: Callable[[Tick], None]) -> None:
        # It runs in the last phase, so that every other system sees a run's end before it is left.
        # Saves hold its name, as they do every system's.
        @system(clock=Clock.RAW, phase=Phase.RENDER, run_while_paused=True)
        def attend_sitting(tick: Tick) -> None:
            self._profile.save_lessons()
            self._save_replays()
            update(tick)

        scene.world.add_resource(self._settings)
        if self._options.counted:
            scene.world.add_resource(self._profile.learnt)
        scene.add_system(attend_sitting)
        if self._watcher:
            self._watcher.install(scene)

    def _update_title(self, tick: Tick) -> None:
        world, title = tick.world, tick.world.resource(Title)
        ship, planet = chosen_ship(world).name, chosen_planet(world).name
        self._title = tick.scene
        self._offer_saved(title)
        if title.mods is None:
            title.content = self._content  # which a watcher replaces
        self._profile.save_choice(title.ship, title.planet)
        title.attract_age += tick.dt
        if tick.read(StartRun):
            self._next = replace(self._next, ship=ship, planet=planet, challenge=title.challenge)
            self.start_run()
        elif title.mods and not menu_ui(world).is_open:
            self._leave_mods_page(title, title.mods.content)
        elif wishes := tick.read(ContinueRun):
            ask = None if wishes[0].anyway else partial(ask_about_mods, tick)
            self.continue_run(self._saved[title.saved_place], ask)
        elif tick.read(QuitGame):
            self._clear_scenes()
        elif self._attracts:
            shown = (behind := self.app.scenes[0].world).resource(Run)
            if (
                (shown.ship, shown.planet) != (ship, planet)
                or title.attract_age >= world.resource(TitleLook).attract_time
                or phase_of(behind) is not RunPhase.PLAYING
            ):
                self._start_attract_mode(tick.scene)

    def _leave_mods_page(self, title: Title, chosen: Content) -> None:
        title.mods = None
        if chosen is not title.content:
            self._set_content(chosen)
            self._next = replace(self._next, ship=None, planet=None)  # they may have been a mod's
            self.show_title()

    def _offer_saved(self, title: Title) -> None:
        if self._saved:
            title.saved_count = len(self._saved)
            title.saved_run = self._saved[title.saved_place].about.describe()

    def _start_attract_mode(self, title: Scene) -> None:
        """Put a fresh run of the chosen ship and planet behind the title."""
        self._title, world = title, title.world
        world.resource(Title).attract_age = 0.0
        ship, planet = chosen_ship(world).name, chosen_planet(world).name
        seed, options = self._next.seed - 1, self._content.chosen_options(self.app)
        definition = RunDefinition(seed=seed, ship=ship, planet=planet, options=options)
        self.app.quit()
        if self._attracts:
            self.app.push(attract_scene(self._content, definition))
        self.app.push(title, pause_below=False)

    def _show_crash(self, crash: Crash) -> None:
        self.app.halted = False  # as it is if the inspector was stepping
        if self._title is not None and self._attracts:
            # The title does without its background, and the player is not interrupted.
            self._attracts, what = False, " ".join([f"{crash.error}.", *crash.details[:1]])
            self._notify_about_mods(
                tr("The run behind the title has stopped. {error}.", error=what)
            )
            self._start_attract_mode(self._title)
            return
        self._saved = self._fall_back_on_save()
        crash.saved_run = self._saved[0].about.describe() if self._saved else None
        self._clear_scenes()
        scene = crash_scene(self._content, crash)
        self._connect(scene, self._update_crash)
        self.app.push(scene)

    def _update_crash(self, tick: Tick) -> None:
        mod, switch_off = tick.world.resource(Crash).mod, bool(tick.read(SwitchOffMod))
        if mod and switch_off:
            self._set_content(without_mod(self._content, mod))
        if switch_off or tick.read(ContinueRun):
            self.app.quit()
            if not (self._saved and self.continue_run(self._saved[0])):
                self.show_title()
        elif tick.read(LeaveRun):
            self.show_title()
        elif tick.read(QuitGame):
            self.app.quit()

    def _update_run(self, tick: Tick, active: ActiveRun) -> None:
        self._follow_telemetry(active)
        for over in tick.read(GameOver):
            self._record_result(active, over.results)
        if tick.read(Restart):
            self.start_run()
        elif tick.read(LeaveRun):
            self._leave(active, self.show_title)
        elif tick.read(QuitGame):
            self._leave(active, self.app.quit)
        elif active.autosave and not active.over:
            active.autosave.poll()

    def _leave(self, active: ActiveRun, go: Callable[[], None]) -> None:
        """If the run cannot be saved, the player is told before it is lost."""
        world = active.scene.world
        if self._suspend(active) or active.warned or not world.resource(PauseMenu).is_open:
            self._fall_back_on_save()
            go()
        else:
            active.warned = True
            remark(world, tr("The run cannot be saved. Choose again to leave anyway."))

    def _suspend(self, active: ActiveRun) -> bool:
        """Save the run to continue later, if it can be continued. Returns False on failure."""
        # Never save during an exception, which may have left a step half done.
        if active.autosave and _is_resumable(active) and sys.exception() is None:
            if not active.autosave.save():
                return False
            active.end()
        return True

    def _fall_back_on_save(self) -> list[SavedRun]:
        """Leave the run at its last save, and return that, if it has one that can be read."""
        active = self.last_run
        if not (
            active and active.autosave and _is_resumable(active) and active.autosave.has_file()
        ):
            return []
        active.end()
        try:
            return [SavedRun.read(active.autosave.slot.file)]
        except SaveError as error:
            self._profile.notify(tr("{error}. It is left as it is.", error=error))
            return []

    def _follow_telemetry(self, active: ActiveRun) -> None:
        wanted = self._options.telemetry is not None or self._settings.telemetry
        if active.recording is not None:
            active.recording.active = wanted
        elif wanted:
            name = f"{datetime.now():%Y%m%d-%H%M%S}-seed{active.definition.seed}.jsonl"
            file = self._options.telemetry or self._profile.folder / "telemetry" / name
            active.recording = record(active.scene, file, self._profile.notify)

    def _save_replays(self) -> None:
        try:
            self.replays.save(except_for=self.app.scenes)
        except ReplayError as error:
            self._profile.notify(f"{error}.")

    def _record_result(self, active: ActiveRun, results: Results) -> None:
        if active.autosave:
            self._profile.add_run(active.definition.seed, results, active.token)
            active.autosave.delete()
        active.end()

    def _clear_scenes(self) -> None:
        """Pop every scene. A run that has no results yet is abandoned."""
        self._title = None
        if (active := self.last_run) is not None and not active.over:
            self._record_result(active, results_on_quit(active.scene.world))
            if active.recording is not None:
                active.recording.finish()
        self.app.quit()
        self.app.reset()


def _is_resumable(active: ActiveRun) -> bool:
    """A run whose last sector is cleared is not: it gets its results instead."""
    world, sector = active.scene.world, active.scene.world.resource(Sector)
    won = sector.last and sector.cleared
    return not (active.over or won) and world.resource(Run).outcome == "playing"
