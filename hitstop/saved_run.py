"""The run that a player has left to go on with: its file, and the scene that is made of it."""

import secrets
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import msgspec

from components.menus import OpenPauseMenu
from components.run import Run
from components.run_definition import RunDefinition
from components.screens import RunPhase
from components.sectors import Sector
from components.ship import ShipDef
from ecs import Scene
from ecs.mods import Content
from ecs.saves import Save, SaveError, SaveFormat
from hitstop.definition import DefinitionError, checked
from hitstop.game import new_run
from systems.rewards.table import close_gaps
from systems.screens import phase_of

# Renaming or removing a simulation class, a field or a definition adds a migration here.
SAVES = SaveFormat("stillfire", migrations=())


class About(msgspec.Struct, frozen=True):
    """`token` tells a run from any other, even of the same seed. `summary` is for the title."""

    token: str
    definition: RunDefinition
    summary: str


@dataclass(frozen=True, slots=True)
class SavedRun:
    save: Save
    about: About

    @classmethod
    def read(cls, file: Path, data: bytes | None = None) -> "SavedRun":
        save = SAVES.read(file, data)
        try:
            return cls(save, msgspec.convert(save.about, About))
        except msgspec.ValidationError as error:
            raise SaveError(f"{file} does not fit this game: {error}") from None

    def resume(self, content: Content, *, picture: bool = True) -> tuple[Scene, list[str]]:
        """The run, not yet pushed, and what it lacks. One that was in flight opens paused."""
        try:
            definition = checked(content, self.about.definition)
        except DefinitionError as error:
            raise SaveError(f"{self.save.file} needs a mod that is off: {error}") from None
        scene = new_run(content, definition, picture=picture)
        if missing := self.save.load(scene):
            close_gaps(scene.world)
        if phase_of(scene.world) is RunPhase.PLAYING:
            scene.send(OpenPauseMenu())
        return scene, missing


def new_token() -> str:
    return secrets.token_hex(8)


def write_run(scene: Scene, file: Path, token: str) -> None:
    world = scene.world
    run, definition = world.resource(Run), world.resource(RunDefinition)
    minutes, seconds = divmod(int(run.seconds), 60)
    ship, sector = world.catalog(ShipDef)[run.ship].title, world.resource(Sector).number
    in_full = msgspec.structs.replace(definition, ship=run.ship, planet=run.planet)
    about = About(token, in_full, f"{ship}, sector {sector}, {minutes}:{seconds:02} in.")
    SAVES.write(scene, file, msgspec.to_builtins(about))


class SaveSlot:
    """Holds one run. A file that cannot be read is left alone, and the next name is used."""

    def __init__(self, folder: Path, warn: Callable[[str], object]) -> None:
        self._folder = folder
        self._warn = warn

    def find(self) -> SavedRun | None:
        for file in sorted(self._folder.glob("run*.save"), key=lambda file: file.stem):
            try:
                return SavedRun.read(file)
            except SaveError as error:
                self._warn(f"{error}. It is left as it is.")
        return None

    def put(self, scene: Scene, token: str) -> bool:
        """In place of any other run. Returns whether it was written."""
        saved = self.find()
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            write_run(scene, saved.save.file if saved else next(self._free_files()), token)
        except (SaveError, OSError) as error:
            self._warn(f"The run is not saved: {error}.")
            return False
        return True

    def holds(self, token: str) -> bool:
        return (saved := self.find()) is not None and saved.about.token == token

    def clear(self, token: str) -> None:
        """Only if it holds this very run."""
        if (saved := self.find()) is not None and saved.about.token == token:
            try:
                saved.save.file.unlink(missing_ok=True)
            except OSError as error:
                self._warn(f"{saved.save.file} cannot be removed: {error.strerror}.")

    def _free_files(self) -> Iterator[Path]:
        names = (f"run-{number}.save" if number > 1 else "run.save" for number in count(1))
        return (file for name in names if not (file := self._folder / name).exists())
