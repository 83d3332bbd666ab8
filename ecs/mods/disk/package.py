"""One mod as read from disk: its manifest, tables, images, sounds and translations."""

import hashlib
import io
import struct
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

from ecs.draw import Image
from ecs.i18n import Language
from ecs.i18n.loading import SUFFIXES, read_languages
from ecs.mods.disk import limits
from ecs.mods.disk.files import MANIFEST, is_sound, read_files
from ecs.mods.disk.manifest import ModInfo, read_manifest
from ecs.mods.disk.toml import parse_toml
from ecs.mods.problems import ModError, Problem
from ecs.sound import Sound

_PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
_PNG_SIZE = struct.Struct(">II")


@dataclass(frozen=True, slots=True)
class Asset:
    """An image or a sound. `item` is None if its file is bad, so the name is still known."""

    kind: type
    name: str
    file: str
    item: Image | Sound | None


@dataclass(eq=False, slots=True)
class Package:
    """`usable` means that the manifest is right, whatever other `problems` there are.

    In `files`, a sound has only a hash of its bytes, so that long music is not kept in memory.
    `language_errors` do not skip it, since the source text stands in for a translation.
    """

    info: ModInfo
    usable: bool = False
    files: Mapping[str, bytes] = field(default_factory=dict)
    documents: dict[str, dict[str, Any]] = field(default_factory=dict)
    assets: dict[str, Asset] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    languages: tuple[Language, ...] = ()
    language_errors: list[Problem] = field(default_factory=list)
    has_unparsed_toml: bool = False
    is_off: bool = False


def read_package(path: Path, previous: Package | None = None, off: Collection[str] = ()) -> Package:
    """Files that are as in `previous` are not decoded again, and none are if its id is `off`."""
    try:
        files = read_files(path)
        if MANIFEST not in files:
            raise ModError(f"has no file named {MANIFEST}")
        info, problems = read_manifest(path, parse_toml(MANIFEST, files[MANIFEST]))
    except ModError as error:
        files, info, problems = {}, ModInfo(str(path), "", path), [error.of(str(path))]
    if info.id in off:
        return Package(info, not problems, is_off=True)
    sounds = {file: data for file, data in files.items() if is_sound(file)}
    hashes = {file: hashlib.sha256(data).digest() for file, data in sounds.items()}
    package = Package(info, not problems, files | hashes, problems=problems)
    previous = previous or Package(info)
    too_many_pixels = sum(map(_pixels, files.values())) > limits.MOD_PIXELS
    if too_many_pixels:
        cause = f"is over the limit of {limits.MOD_PIXELS} pixels in all its images"
        problems.append(ModError(cause).of(info.id))
    if too_long := _sound_limit_passed(sounds.values()):
        problems.append(ModError(f"is over the limit of {too_long} in all its sounds").of(info.id))
    for file, data in files.items():
        written = PurePosixPath(file)
        suffix, name = written.suffix.lower(), written.stem
        unchanged = previous.files.get(file) == package.files[file]
        try:
            if suffix == ".toml" and file != MANIFEST:
                known = previous.documents.get(file) if unchanged else None
                package.documents[file] = known or parse_toml(file, data)
            elif file in sounds:
                package.assets[file] = Asset(Sound, name, file, None)
                if not too_long:
                    sound = previous.assets[file].item if unchanged else None
                    sound = sound or _decode_sound(name, file, data)
                    package.assets[file] = Asset(Sound, name, file, sound)
            elif suffix == ".png":
                package.assets[file] = Asset(Image, name, file, None)
                if not too_many_pixels:
                    image = previous.assets[file].item if unchanged else None
                    image = image or _decode_png(name, file, data)
                    package.assets[file] = Asset(Image, name, file, image)
        except ModError as error:
            problems.append(error.of(info.id))
            package.has_unparsed_toml |= suffix == ".toml"
    _add_languages(package, previous)
    return package


def _add_languages(package: Package, previous: Package) -> None:
    files, before = (
        {file: data for file, data in each.files.items() if file.lower().endswith(SUFFIXES)}
        for each in (package, previous)
    )
    if files == before and package.info.id == previous.info.id:
        package.languages, package.language_errors = previous.languages, previous.language_errors
        return

    def report(file: str, line: int, cause: str) -> None:
        key = f"line {line}" if line else ""
        package.language_errors.append(Problem("error", package.info.id, file, key, cause))

    package.languages = tuple(read_languages(files, report))


def _png_size(data: bytes) -> tuple[int, int] | None:
    if not data.startswith(_PNG_START) or len(data) < len(_PNG_START) + _PNG_SIZE.size:
        return None
    width, height = _PNG_SIZE.unpack_from(data, len(_PNG_START))
    return width, height


def _pixels(data: bytes) -> int:
    """An image that is too large by itself is reported by name, and so is not counted."""
    width, height = _png_size(data) or (0, 0)
    return width * height if max(width, height) <= limits.IMAGE_SIDE else 0


def _decode_png(name: str, file: str, data: bytes) -> Image:
    size = _png_size(data)
    if size is None:
        raise ModError("is not a PNG", file=file)
    if max(size) > limits.IMAGE_SIDE:
        cause = f"is {size[0]} by {size[1]}, over the limit of {limits.IMAGE_SIDE} pixels a side"
        raise ModError(cause, file=file)
    try:
        return Image.load(name, io.BytesIO(data))
    except ValueError as error:
        raise ModError(str(error), file=file) from None


def _sound_limit_passed(sounds: Iterable[bytes]) -> str | None:
    """A file that cannot be read is reported by name, and so is not counted."""
    seconds, samples = 0.0, 0
    for data in sounds:
        from ecs.sound.decoding import size_of  # only now, so that a silent mod loads no decoder

        with suppress(ValueError):
            size = size_of(io.BytesIO(data))
            seconds, samples = seconds + size.seconds, samples + size.samples
    if seconds > limits.MOD_SOUND_SECONDS:
        return f"{limits.MOD_SOUND_SECONDS} seconds"
    return f"{limits.MOD_SOUND_SAMPLES} samples" if samples > limits.MOD_SOUND_SAMPLES else None


def _decode_sound(name: str, file: str, data: bytes) -> Sound:
    try:
        return Sound.load(name, io.BytesIO(data))
    except ValueError as error:
        raise ModError(str(error), file=file) from None
    except OSError as error:
        raise ModError(f"cannot be copied to a temporary file: {error}", file=file) from None
