"""Replays of Stillfire: what starts a run again, and which file each recording goes to."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import count
from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import asdict

from components.menus import PauseMenu
from components.run_definition import RunDefinition
from components.settings import Settings
from components.tutorial import Learnt
from ecs import App, Scene, ui
from ecs.mods import Content, printable
from ecs.replay import Playback, Recorder, Replay, ReplayError
from ecs.saves import SaveError
from hitstop.definition import DefinitionError, checked_as_stored
from hitstop.game import BASE_MOD, home_folder, new_run, new_sandbox
from hitstop.migrations import RUN_MIGRATIONS
from hitstop.saved_run import SavedRun
from hitstop.settings import add_settings
from hitstop.shell import hitstop_command, quoted

DIGEST_EVERY = 120  # steps
_OLDER_RULES = (
    "the game has changed since the recording, so the same input may give another run; "
    "the release that recorded it plays it exactly"
)


class ModUsed(Struct, frozen=True):
    """`path` is only for display. A replay never causes code to be loaded."""

    id: str
    version: str
    path: str


class RunSetup(Struct, frozen=True, kw_only=True):
    """The player's settings and lessons are here because the menus and the auto-pick go by them.

    A run that was continued starts from the `save` that it was continued from.
    """

    definition: RunDefinition
    mods: tuple[ModUsed, ...] = ()
    autopilot: bool = False
    god: bool = False
    picture: bool = True
    sandbox: bool = False
    settings: Settings = field(default_factory=Settings)
    bindings: dict[str, tuple[str, ...]] = {}
    lessons: tuple[str, ...] | None = None
    saves_on_quit: bool = False
    save: bytes | None = None


class ReplayKeeper:
    """Records every run, and writes those that were asked for or that crash.

    The first run goes to `file`, and later ones to numbered files beside it.
    """

    def __init__(self, file: Path | None = None) -> None:
        self._files = None if file is None else _numbered(file)
        self._unsaved: dict[Scene, Recorder] = {}

    def follow(
        self,
        app: App,
        scene: Scene,
        content: Content,
        *,
        autopilot: bool,
        god: bool = False,
        picture: bool = True,
        sandbox: bool = False,
        save: bytes | None = None,
    ) -> None:
        """Record a run that has just been made from these."""
        world = scene.world
        learnt = world.try_resource(Learnt)
        setup = RunSetup(
            definition=world.resource(RunDefinition),
            mods=mods_used(content),
            autopilot=autopilot,
            god=god,
            picture=picture,
            sandbox=sandbox,
            settings=world.resource(Settings),
            bindings=ui.Settings.of(app).keymap.chosen,
            lessons=tuple(sorted(learnt.lessons)) if learnt else None,
            saves_on_quit=world.resource(PauseMenu).saves,
            save=save,
        )
        every = None if self._files is None else DIGEST_EVERY
        self._unsaved[scene] = Recorder(
            app, scene, setup, digest_every=every, migrations=RUN_MIGRATIONS
        )

    def save(self, except_for: tuple[Scene, ...] = ()) -> None:
        """Finish the recordings of all runs but those still going. Raises `ReplayError`."""
        for scene in [scene for scene in self._unsaved if scene not in except_for]:
            recorder = self._unsaved.pop(scene)
            if self._files is not None:
                recorder.save(next(self._files))

    @contextmanager
    def on_crash(self, unless: type[Exception] | tuple[()] = ()) -> Iterator[None]:
        """An exception from within gains a note that names its replay."""
        try:
            yield
        except Exception as crash:
            if self._unsaved and not isinstance(crash, unless):
                self._report(crash)
            raise

    def _report(self, crash: Exception) -> None:
        scene, recorder = self._unsaved.popitem()
        try:
            self.save()
            file = next(self._files or _crash_files(scene))
            recorder.save(file, crash)
            replay = load_replay(file)
        except (ReplayError, OSError) as error:
            crash.add_note(f"No replay was kept: {error}")
        else:
            what = f"the run up to {replay.stopped_by}" if replay.stopped_by else "it happen again"
            mods = (word for mod in replay.setup(RunSetup).mods for word in ("--mod", mod.path))
            crash.add_note(f"To see {what}: {hitstop_command('replay', file.absolute(), *mods)}")


def load_replay(file: Path, content: Content | None = None) -> Replay:
    """Brought up to this version of the game, and of the mods in `content`."""
    return Replay.load(file, migrations=RUN_MIGRATIONS, content=content)


def mods_used(content: Content) -> tuple[ModUsed, ...]:
    added = (mod for mod in content.mods if mod.path != BASE_MOD)
    return tuple(ModUsed(mod.id, mod.version, printable(str(mod.path.absolute()))) for mod in added)


def changes_since(replay: Replay, content: Content) -> list[str]:
    """How the game and the mods that are loaded differ from those of the recording."""
    then = {mod.id: mod for mod in replay.setup(RunSetup).mods}
    now = {mod.id: mod for mod in mods_used(content)}
    changes = [_OLDER_RULES] if replay.version <= len(RUN_MIGRATIONS) else []
    changes += [f"mod {name} was not in the recording" for name in now if name not in then]
    for name, mod in then.items():
        if name not in now:
            option = f"--mod {quoted(mod.path)}"
            changes.append(f"mod {name} {mod.version} is not loaded; it was recorded with {option}")
        elif now[name].version != mod.version:
            changes.append(f"mod {name} was {mod.version}, and is now {now[name].version}")
    order = [name for name in then if name in now]
    if order != [name for name in now if name in then]:
        changes.append(f"the mods were loaded in another order: {', '.join(order)}")
    return changes


def playback(replay: Replay, content: Content, *, seen: bool = False, rate: float = 1) -> Playback:
    """A run that is to be `seen` has its picture, even if it was recorded without."""
    setup = replay.setup(RunSetup)
    try:
        scene = _start(setup, content, picture=seen or setup.picture)
    except (DefinitionError, SaveError) as error:
        raise ReplayError(f"the run in {replay.file} cannot be started: {error}") from None
    app = Playback(replay, scene, rate)
    scene.world.add_resource(add_settings(app))
    settings = ui.Settings.of(app)
    content.add_options(app)
    settings.keymap.chosen.update(setup.bindings)
    for name, value in asdict(setup.settings).items():
        settings[name] = value
    scene.world.resource(PauseMenu).saves = setup.saves_on_quit
    if setup.lessons is not None:
        scene.world.add_resource(Learnt(set(setup.lessons)))
    return app


def _start(setup: RunSetup, content: Content, *, picture: bool) -> Scene:
    if setup.save is not None:
        saved = SavedRun.read(Path("its save"), setup.save)
        return saved.resume(content, autopilot=setup.autopilot, god=setup.god, picture=picture)[0]
    checked_as_stored(content, setup.definition)
    return (new_sandbox if setup.sandbox else new_run)(
        content, setup.definition, autopilot=setup.autopilot, god=setup.god, picture=picture
    )


def _numbered(file: Path) -> Iterator[Path]:
    yield file
    yield from _free(file.with_stem(f"{file.stem}-{number}") for number in count(2))


def _crash_files(scene: Scene) -> Iterator[Path]:
    folder = home_folder() / "crashes"
    folder.mkdir(parents=True, exist_ok=True)
    seed = scene.world.resource(RunDefinition).seed
    return _free(_numbered(folder / f"{datetime.now():%Y%m%d-%H%M%S}-seed{seed}.replay"))


def _free(files: Iterator[Path]) -> Iterator[Path]:
    return (file for file in files if not file.exists())
