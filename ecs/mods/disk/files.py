"""Reads a mod's folder or zip into memory, within the limits and never from outside it."""

import os
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path, PureWindowsPath

from ecs._util.files import retry_if_locked
from ecs.i18n.loading import FONT_SUFFIXES
from ecs.mods.disk import limits
from ecs.mods.problems import ModError

MANIFEST, ENTRY = "mod.toml", "mod.py"
_FIRST_CHOICES, _SECOND_CHOICES = (".wav", ".ogg"), (".flac", ".mp3")
_SOUND_SUFFIXES = (*_FIRST_CHOICES, *_SECOND_CHOICES)
_TEXT_SUFFIXES = (".toml", ".py", ".po")
_SUFFIXES = (*_TEXT_SUFFIXES, ".png", *_SOUND_SUFFIXES, *FONT_SUFFIXES)
_IGNORED = ("__pycache__", "__macosx", "pyproject.toml")
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


def nfc(text: str) -> str:
    """One spelling for each accented name, whichever the editor or file system chose."""
    return unicodedata.normalize("NFC", text)


def is_ignored(name: str) -> bool:
    return name.startswith(".") or name.lower() in _IGNORED


def read_files(path: Path) -> dict[str, bytes]:
    """The contents of each of a mod's files that is of a kind that is read, sorted by path."""
    try:
        if not path.exists():
            raise ModError("there is no such folder or zip")
        files = retry_if_locked(lambda: _read_folder(path) if path.is_dir() else _read_zip(path))
    except OSError as error:
        raise ModError(f"cannot be read: {error}") from None
    return dict(sorted(_without_duplicate_sounds(files)))


def file_stamp(path: Path) -> object:
    """A value that changes when a mod's files do, got without reading them."""
    try:
        files = [file for _, file in _walk(path)] if path.is_dir() else [path]
        return {file: ((info := file.stat()).st_mtime_ns, info.st_size) for file in files}
    except (OSError, ModError) as error:
        return str(error)


def is_sound(name: str) -> bool:
    return name.lower().endswith(_SOUND_SUFFIXES)


def _without_duplicate_sounds(files: dict[str, bytes]) -> Iterator[tuple[str, bytes]]:
    """A mod may keep a FLAC or an MP3 of a sound beside the WAV or Ogg that it plays."""
    played = {Path(name).stem for name in files if name.lower().endswith(_FIRST_CHOICES)}
    for name, data in files.items():
        if not (name.lower().endswith(_SECOND_CHOICES) and Path(name).stem in played):
            yield name, data


def _read_folder(root: Path) -> dict[str, bytes]:
    any_case = "".join(f"[{letter}{letter.upper()}]" for letter in MANIFEST)
    if not any(root.glob(any_case)):
        inner = min(root.glob(f"*/{any_case}"), default=None)
        hint = f"; the mod is in its folder {inner.parent.name!r}" if inner else ""
        raise ModError(f"has no {MANIFEST}{hint}")
    found = [(_usual_case(name), file) for name, file in _walk(root)]
    _check_sizes((name, file.stat().st_size) for name, file in found)
    return {name: file.read_bytes() for name, file in found}


def _walk(root: Path) -> Iterator[tuple[str, Path]]:
    real_root, folders, count = root.resolve(), [("", root)], 0
    while folders:
        prefix, folder = folders.pop()
        with os.scandir(folder) as entries:
            for entry in entries:
                _check_count(count := count + 1)
                name = prefix + nfc(entry.name)
                if is_ignored(entry.name) or not (_is_read(name) or entry.is_dir()):
                    continue
                _check_depth(name)
                may_be_link = entry.is_symlink() or entry.is_dir()  # a junction looks like a folder
                if may_be_link and not _is_inside(entry.path, real_root):
                    raise ModError("is a link to somewhere outside the mod", file=name)
                if entry.is_dir(follow_symlinks=False):
                    folders.append((name + "/", Path(entry)))
                elif entry.is_file():
                    yield name, Path(entry)
                elif not entry.is_dir():  # a linked folder is read where it really is
                    raise ModError("is not an ordinary file", file=name)


def _is_inside(link: str, root: Path) -> bool:
    return Path(os.path.realpath(link)).is_relative_to(root)


def _read_zip(path: Path) -> dict[str, bytes]:
    if not path.is_file():
        raise ModError("is neither a folder nor a zip")
    if path.stat().st_size > limits.MOD_BYTES:
        raise ModError(f"is over the limit of {limits.MOD_BYTES // limits.MIB} MiB for a mod")
    try:
        with zipfile.ZipFile(path, metadata_encoding="utf-8") as archive:
            _check_count(len(archive.infolist()))
            members = _unwrapped(list(_members(archive)))
            _check_sizes((name, info.file_size) for name, info in members)
            # A size is passed so that a member which understates its own cannot fill memory.
            return {name: archive.open(info).read(info.file_size + 1) for name, info in members}
    except UnicodeDecodeError:
        raise ModError("has file names that are not UTF-8; zip it again with UTF-8 names") from None
    except _ZIP_ERRORS as error:
        raise ModError(f"is not a folder or a readable zip: {error}") from None


def _members(archive: zipfile.ZipFile) -> Iterator[tuple[str, zipfile.ZipInfo]]:
    for info in archive.infolist():
        written = PureWindowsPath(info.filename)  # takes either slash, and knows drive letters
        if written.anchor or ".." in written.parts:
            raise ModError("is a path to somewhere outside the mod", file=info.filename)
        name = nfc("/".join(written.parts))
        if info.is_dir() or any(map(is_ignored, written.parts)) or not _is_read(name):
            continue
        if stat.S_ISLNK(info.external_attr >> 16):
            raise ModError("is a link, which a zipped mod cannot hold", file=name)
        if info.flag_bits & 1:
            raise ModError("needs a password", file=name)
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ModError("must be zipped with deflate, the usual method", file=name)
        yield name, info


def _unwrapped(members: list[tuple[str, zipfile.ZipInfo]]) -> list[tuple[str, zipfile.ZipInfo]]:
    """Strip the top folder, if the zip has everything inside a single one."""
    if len({name.partition("/")[0] for name, _ in members}) == 1 and "/" in members[0][0]:
        members = [(name.partition("/")[2], info) for name, info in members]
    members = [(_usual_case(name), info) for name, info in members]
    if all(name != MANIFEST for name, _ in members):
        raise ModError(f"has no {MANIFEST} at its top, or in one folder round everything")
    for name, _ in members:
        _check_depth(name)
    return members


def _usual_case(name: str) -> str:
    """The two files that the loader finds by name may be written in any case."""
    return name.lower() if name.lower() in (MANIFEST, ENTRY) else name


def _is_read(name: str) -> bool:
    return name.lower().endswith(_SUFFIXES)


def _check_count(count: int) -> None:
    if count > limits.FILES:
        raise ModError(f"is over the limit of {limits.FILES} files and folders")


def _check_depth(name: str) -> None:
    if name.count("/") > limits.FOLDER_DEPTH:
        raise ModError(f"is over the limit of {limits.FOLDER_DEPTH} nested folders", file=name)


def _check_sizes(sizes: Iterable[tuple[str, int]]) -> None:
    total, seen = 0, set()
    for name, size in sizes:
        most = limits.TEXT_BYTES if name.lower().endswith(_TEXT_SUFFIXES) else limits.FILE_BYTES
        if size > most:
            raise ModError(f"is over the limit of {most // limits.MIB} MiB for a file", file=name)
        if (total := total + size) > limits.MOD_BYTES:
            raise ModError(f"is over the limit of {limits.MOD_BYTES // limits.MIB} MiB unpacked")
        if name in seen:
            raise ModError("is the name of two files", file=name)
        seen.add(name)
