"""The calls that write, read and load saves."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import nullcontext
from copy import deepcopy
from dataclasses import KW_ONLY, dataclass, field
from functools import partial, reduce
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from ecs.app import Scene
from ecs.saves.background import WriteQueue
from ecs.saves.document import Document
from ecs.saves.file import SaveError, decode_document, read_bytes, write_document
from ecs.saves.limits import TooLargeError
from ecs.saves.loading import SaveLoader
from ecs.saves.migration import migrated
from ecs.saves.names import MissingError, Names
from ecs.saves.new_mods import join, undone_on_error
from ecs.saves.writing import document_of
from ecs.snapshots import CaptureError
from ecs.snapshots.migrations import ENGINE, GAME, Migrations, NewerError, Renames
from ecs.snapshots.originals import outlasts_restores
from ecs.snapshots.state import announce_restore

if TYPE_CHECKING:
    from ecs.mods import Content

_WRITES = WriteQueue()


@outlasts_restores
@dataclass(frozen=True, slots=True)
class SaveFormat:
    """The saves of one `game`. Each of its `migrations` makes a new version, by renaming.

    `types` lists the classes and functions that a save holds and cannot find by their names.

    Example:
        ```python
        from ecs import Position, Scene
        from ecs.saves import SaveFormat

        saves, scene, later = SaveFormat("my game"), Scene(), Scene()
        ship = scene.world.spawn(Position(3, 4))
        saves.write(scene, "slot.save")
        saves.read("slot.save").load(later)
        assert later.world.get(ship, Position) == Position(3, 4)
        ```
    """

    game: str
    _: KW_ONLY
    migrations: Sequence[Renames] = ()
    types: Sequence[Any] = ()

    def write(
        self, scene: Scene, file: str | PathLike[str], about: Mapping[str, Any] | None = None
    ) -> None:
        """Save the scene, atomically. `about` is JSON-like, and is read back without loading."""
        write = self._writer(scene, Path(file), about)
        _WRITES.wait()
        write()

    def write_in_background(
        self, scene: Scene, file: str | PathLike[str], about: Mapping[str, Any] | None = None
    ) -> Future[None]:
        """As `write`, for an autosave: the scene is captured now, and a thread does the rest.

        The future holds any `SaveError`. Later writes and reads wait for it, as does Python's exit.
        """
        try:
            return _WRITES.submit(self._writer(scene, Path(file).absolute(), about))
        except SaveError as error:
            failed = Future[None]()
            failed.set_exception(error)
            return failed

    def read(
        self,
        file: str | PathLike[str],
        *,
        data: bytes | None = None,
        content: Content | None = None,
    ) -> Save:
        """Check that a file, or the `data` that was in it, is a whole save that this game knows.

        With `content`, the migrations of its mods apply now, and so to `about` too.
        """
        file = Path(file)
        if data is None:
            _WRITES.wait()
            data = read_bytes(file)
        stored = decode_document(file, data)
        if stored.game != self.game:
            raise SaveError(f"{file} is a save of {stored.game!r}, not of {self.game!r}")
        migrations = Migrations(self.migrations, content.core.migrations if content else {})
        document = _up_to_date(file, stored, migrations)
        return Save(file, document.about, stored.versions.get(GAME, 1), data, self, document)

    def _writer(
        self, scene: Scene, file: Path, about: Mapping[str, Any] | None
    ) -> Callable[[], None]:
        versions = Migrations(self.migrations, scene.core.setup.migrations).latest
        names, about = Names(scene, self.types), deepcopy(dict(about or {}))
        try:
            document = document_of(scene, names, self.game, versions, about)
        except CaptureError as error:
            raise SaveError(f"{file} cannot be written: {error}") from None
        return partial(write_document, file, document)


@outlasts_restores
@dataclass(frozen=True, slots=True)
class Save:
    """What `SaveFormat.read` returns. `version` is the game's when it wrote `data`."""

    file: Path
    about: dict[str, Any]
    version: int
    data: bytes = field(repr=False)
    _format: SaveFormat = field(repr=False)
    _document: Document = field(repr=False)

    @property
    def mods(self) -> list[str]:
        """The ids of the mods that this game has been played with, including any since removed."""
        return sorted(self._document.versions.keys() - {ENGINE, GAME})

    def load(self, scene: Scene) -> list[str]:
        """Put the saved state into a scene that is set up as the saved one was. No hook runs.

        Returns the names of the classes and definitions of mods that are off, and of those that a
        mod removes. Their data is kept out of play, and goes into the scene's next save. Anything
        else that is missing is an error.
        """
        migrations = Migrations(self._format.migrations, scene.core.setup.migrations)
        document = _up_to_date(self.file, self._document, migrations)
        try:
            loading = SaveLoader(scene, Names(scene, self._format.types, document.main), document)
            setups = scene.core.setup.setups
            joining = [setup for mod, setup in setups.items() if mod not in document.set_up]
            with undone_on_error(scene) if joining else nullcontext():
                loading.apply()
                if joining:
                    join(scene, joining)
        except MissingError as missing:
            remover = scene.core.setup.removed.get(str(missing))
            why = f"the mod {remover!r} removes" if remover else "is not loaded"
            raise SaveError(f"{self.file} needs {missing}, which {why}") from None
        except TooLargeError as error:
            raise SaveError(f"{self.file} cannot be read: {error}") from None
        except MemoryError:
            raise SaveError(f"{self.file} cannot be read: there is not enough memory") from None
        except Exception as error:  # a class may refuse its saved values in any way
            cause = " ".join([str(error), *getattr(error, "__notes__", ())])
            raise SaveError(f"{self.file} does not fit this game: {cause}") from error
        announce_restore(scene)
        return loading.missing


def _up_to_date(file: Path, document: Document, migrations: Migrations) -> Document:
    try:
        document = reduce(migrated, migrations.since(document.versions), document)
    except NewerError as error:
        raise SaveError(f"{file} {error}") from None
    except (ValueError, TypeError, AttributeError, LookupError, RecursionError) as error:
        raise SaveError(f"{file} is damaged: {error}") from None
    return replace(document, versions=document.versions | migrations.latest)
