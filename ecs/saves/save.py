"""The calls that write, read and load saves."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import reduce
from os import PathLike
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from ecs.installed import Renames
from ecs.saves.document import GAME, Document
from ecs.saves.file import SaveError, decode_document, read_bytes, write_document
from ecs.saves.loading import Loading
from ecs.saves.migration import migrated
from ecs.saves.names import Names
from ecs.saves.writing import document_of
from ecs.scene import Scene
from ecs.snapshots import CaptureError
from ecs.snapshots.unpacking import Missing


@dataclass(frozen=True, slots=True)
class SaveFormat:
    """The saves of one `game`. Each of its `migrations` makes a new version, by renaming.

    `types` lists the classes and functions that a save holds and cannot find by their names.
    """

    game: str
    _: KW_ONLY
    migrations: Sequence[Renames] = ()
    types: Sequence[Any] = ()

    def write(
        self, scene: Scene, file: str | PathLike[str], about: Mapping[str, Any] | None = None
    ) -> None:
        """Save the scene, atomically. `about` is JSON-like, and is read back without loading."""
        migrations = {GAME: self.migrations, **scene._installed.migrations}
        versions = {owner: len(each) + 1 for owner, each in migrations.items()}
        try:
            document = document_of(
                scene, Names(scene, self.types), self.game, versions, dict(about or {})
            )
        except CaptureError as error:
            raise SaveError(f"{file} cannot be written: {error}") from None
        write_document(Path(file), document)

    def read(self, file: str | PathLike[str], data: bytes | None = None) -> "Save":
        """Check that a file, or the `data` that was in it, is a whole save that this game knows."""
        data = read_bytes(Path(file)) if data is None else data
        document = decode_document(Path(file), data)
        if document.game != self.game:
            raise SaveError(f"{file} is a save of {document.game!r}, not of {self.game!r}")
        document = _up_to_date(Path(file), document, {GAME: self.migrations})
        return Save(Path(file), document.about, data, self, document)


@dataclass(frozen=True, slots=True)
class Save:
    """What `SaveFormat.read` returns."""

    file: Path
    about: dict[str, Any]
    data: bytes = field(repr=False)
    _format: SaveFormat = field(repr=False)
    _document: Document = field(repr=False)

    def load(self, scene: Scene) -> list[str]:
        """Put the saved state into a scene that is set up as the saved one was. No hook runs.

        Returns the names of the classes and definitions that the scene lacks. Their data is kept
        out of play, and goes into the scene's next save.
        """
        document = _up_to_date(self.file, self._document, scene._installed.migrations)
        try:
            loading = Loading(scene, Names(scene, self._format.types), document)
            scene.restore(loading.snapshot())
        except Missing as missing:
            raise SaveError(f"{self.file} needs {missing}, which is not loaded") from None
        except Exception as error:  # a class may refuse its saved values in any way
            raise SaveError(f"{self.file} does not fit this game: {error}") from error
        scene.world.add_resource(loading.kept)
        return sorted(loading.missing)


def _up_to_date(
    file: Path, document: Document, by_owner: Mapping[str, Sequence[Renames]]
) -> Document:
    versions = dict(document.versions)
    for owner, migrations in by_owner.items():
        latest = len(migrations) + 1
        if (saved := versions.get(owner, latest)) > latest:
            whose = "the game" if owner == GAME else f"the mod {owner!r}"
            raise SaveError(f"{file} is from a newer version of {whose}")
        try:
            document = reduce(migrated, migrations[saved - 1 :], document)
        except (ValueError, TypeError, AttributeError, LookupError, RecursionError) as error:
            raise SaveError(f"{file} is damaged: {error}") from None
        versions[owner] = latest
    return replace(document, versions=versions)
