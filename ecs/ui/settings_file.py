"""A player's JSON file: reading it, changing it under a lock, and repairing a damaged one."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Annotated, Any, TypeAlias

import msgspec

from ecs._util.files import retry_if_locked, write_atomically

LOCK_PATIENCE = 3.0  # seconds

# Kept as plain JSON, so that whatever this version does not know is written back unchanged.
Document: TypeAlias = dict[str, Any]
Edit: TypeAlias = Callable[[Document], None]

# What json, msgspec and the codecs raise for a file that is not such a document.
_DAMAGE = (ValueError, msgspec.DecodeError, RecursionError)


class _Versioned(msgspec.Struct):
    version: Annotated[int, msgspec.Meta(ge=1)] = 1


class _NewerError(Exception):
    pass


class SettingsFile:
    """A JSON document that crashes, edits by hand and other running games do not lose.

    The `outline` has its top-level fields, with their types and defaults. Each of the `migrations`
    edits it from one version to the next. Errors go to `warn`, which calls the file by its `noun`,
    and are never raised: `document` then lives on in memory. Opening it writes nothing.

    Example:
        ```python
        from pathlib import Path

        import msgspec
        from ecs.ui import SettingsFile


        class Scores(msgspec.Struct):
            best: int = 0


        scores = SettingsFile(Path("scores.json"), Scores, print)
        scores.change(lambda document: document.update(best=max(document["best"], 12)))
        ```
    """

    def __init__(
        self,
        file: Path,
        outline: type[msgspec.Struct],
        warn: Callable[[str], object],
        *,
        migrations: Sequence[Edit] = (),
        noun: str = "settings file",
    ) -> None:
        self._file, self._outline = file, outline
        self.warn = warn
        """What is told of each problem."""
        self._migrations, self._noun = migrations, noun
        self._backup = file.with_stem(f"{file.stem}.backup")
        self._lock = file.with_suffix(".lock")
        self._unsaved: list[Edit] = []
        self._is_damaged = False
        self.document = self._filled({})
        """What the file holds, or all that could be salvaged from it and its backup."""
        with self._reporting("read"):
            try:
                self.document = self._filled(self._read(file))
            except _DAMAGE:
                self.document, self._is_damaged = self._salvaged(), True

    def repair(self) -> None:
        """If the file was damaged when opened, set it aside now and not at the next change."""
        if self._is_damaged:
            self._is_damaged = False
            with self._reporting("repaired"), self._locked():
                self.document = self._read_or_repair()

    def change(self, edit: Edit) -> None:
        """Edit what is on disk now, since another game may have written to it."""
        edit(self.document)
        self._unsaved.append(edit)
        with self._reporting("saved"), self._locked():
            document = self._read_or_repair()
            for each in self._unsaved:
                each(document)
            self._write(document)
            self.document, self._unsaved = document, []

    def _read(self, file: Path) -> Document:
        try:
            document = json.loads(retry_if_locked(file.read_bytes), object_pairs_hook=self._object)
        except FileNotFoundError:
            return {}
        # json detects encodings and reports line numbers, but accepts values that cannot be saved.
        return self._migrated(msgspec.json.decode(msgspec.json.encode(document)))

    def _object(self, pairs: list[tuple[str, Any]]) -> Document:
        if len(fields := dict(pairs)) < len(pairs):
            ((name, _),) = Counter(name for name, _ in pairs).most_common(1)
            self.warn(f"{self._file.name}: {name!r} is there more than once. The last is used.")
        return fields

    def _write(self, document: Document) -> None:
        text = msgspec.json.format(msgspec.json.encode(document)) + b"\n"
        write_atomically(self._file, text)
        try:
            write_atomically(self._backup, text)
        except OSError as error:
            self.warn(f"The backup {self._backup} cannot be saved: {error.strerror}.")

    def _read_or_repair(self) -> Document:
        try:
            return self._filled(self._read(self._file))
        except _DAMAGE as damage:
            file, document = self._file, self._salvaged()
            names = (file.with_stem(f"{file.stem}.damaged-{number}") for number in count(1))
            aside = next(name for name in names if not name.exists())
            write_atomically(aside, retry_if_locked(file.read_bytes))
            source = "is as the game last saved it" if self._backup.exists() else "starts afresh"
            self._write(document)
            self.warn(
                f"The {self._noun} is damaged ({damage}). It was set aside as {aside}, "
                f"and what could not be read {source}."
            )
            return document

    def _salvaged(self) -> Document:
        """Each field that can be read: from the file, or else from the backup."""
        fields: Document = {}
        for file in self._backup, self._file:
            with suppress(OSError, *_DAMAGE):
                fields |= dict(filter(self._is_usable, self._read(file).items()))
        return self._filled(fields)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        import filelock  # only now, since it loads asyncio

        self._file.parent.mkdir(parents=True, exist_ok=True)
        try:
            with filelock.FileLock(self._lock, LOCK_PATIENCE):
                yield
        except filelock.Timeout:
            raise OSError(f"another program is holding {self._lock}") from None

    @contextmanager
    def _reporting(self, done: str) -> Iterator[None]:
        try:
            yield
        except _NewerError:
            self.warn(
                f"The {self._noun} {self._file} is from a newer version of the game. "
                "It is left as it is, and nothing will be saved."
            )
        except OSError as error:
            culprit = Path(error.filename or self._file)
            where = f"{culprit}: " if culprit in (self._lock, *self._file.parents) else ""
            cause = f"{where}{error.strerror or error}"
            self.warn(f"The {self._noun} {self._file} cannot be {done}: {cause}.")

    def _migrated(self, document: Document) -> Document:
        version = msgspec.convert(document, _Versioned, strict=False).version
        if version > len(self._migrations) + 1:
            raise _NewerError
        for migration in self._migrations[version - 1 :]:
            migration(document)
        return document

    def _filled(self, document: Document) -> Document:
        """It is of the latest version, which comes first in the file."""
        stamp = {"version": len(self._migrations) + 1}
        outline = msgspec.structs.asdict(msgspec.convert(document, self._outline, strict=False))
        return stamp | document | outline | stamp

    def _is_usable(self, field: tuple[str, Any]) -> bool:
        try:
            self._filled(dict([field]))
        except msgspec.ValidationError:
            return False
        return True
