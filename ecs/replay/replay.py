"""A replay that has been read, and brought up to this version of the game."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from ecs.replay.file import Header, ReplayError, frames_in, from_plain, read
from ecs.replay.frames import StoredFrame
from ecs.snapshots.migrations import (
    GAME,
    Migrations,
    NewerError,
    Renames,
    renamed_keys,
    renamed_text,
)

if TYPE_CHECKING:
    from ecs.mods import Content

Setup = TypeVar("Setup")


@dataclass(frozen=True, slots=True)
class Recording:
    """What a file holds. Its frames have yet to be decoded, and to have their `renames`."""

    format: int
    header: Header
    lines: bytes
    seconds: float
    renames: list[Renames]

    def frames(self) -> Iterator[StoredFrame]:
        for frame in frames_in(self.lines):
            for renames in self.renames:
                frame.commands = tuple(_renamed_commands(frame, renames))
            yield frame


@dataclass(frozen=True, slots=True)
class Replay:
    """A recording, as `load` reads it from `file`. Reading runs none of it, and imports nothing."""

    file: Path
    """Where it was read from."""
    core: Recording = field(repr=False)

    @classmethod
    def load(
        cls,
        file: str | PathLike[str],
        *,
        migrations: Sequence[Renames] = (),
        content: Content | None = None,
    ) -> Replay:
        """Read a file, with the game's `migrations` and those of the mods in `content` applied.

        Raises `ReplayError`. The file is never changed.
        """
        version, header, lines, seconds = read(Path(file))
        known = Migrations(migrations, content.core.migrations if content else {})
        try:
            outstanding = known.since(header.versions)
        except NewerError as error:
            raise ReplayError(f"{file} {error}") from None
        for renames in outstanding:
            header.setup = renamed_text(header.setup, renames)
        return cls(Path(file), Recording(version, header, lines, seconds, outstanding))

    @property
    def version(self) -> int:
        """The game's version when it was recorded: one more than its count of migrations."""
        return self.core.header.versions.get(GAME, 1)

    @property
    def steps(self) -> int:
        """How many steps were recorded."""
        return self.core.header.steps

    @property
    def seconds(self) -> float:
        """How long it takes to watch."""
        return self.core.seconds

    @property
    def crash(self) -> str | None:
        """The exception that ended the recording, if one did."""
        return self.core.header.crash

    @property
    def stopped_by(self) -> str | None:
        """The edit or console command before which the recording had to stop, if there was one."""
        return self.core.header.stopped_by

    def setup(self, kind: type[Setup]) -> Setup:
        """What the recorder was given. A field that `kind` has gained since takes its default."""
        try:
            return from_plain(self.core.header.setup, kind)
        except msgspec.ValidationError as error:
            raise ReplayError(f"{self.file} is not a replay of this game: {error}") from None


def _renamed_commands(frame: StoredFrame, renames: Renames) -> Iterator[tuple[str, Any]]:
    for name, fields in frame.commands:
        if isinstance(fields, dict):
            fields = renamed_keys(fields, renames, f"{name}.")
        yield from renamed_keys({name: renamed_text(fields, renames)}, renames).items()
