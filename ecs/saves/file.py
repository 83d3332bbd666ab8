"""A save on disk: a signature, the format's version, then MessagePack compressed by zlib."""

import io
import zlib
from pathlib import Path

import msgspec
import numpy as np

from ecs.arrays import Array
from ecs.atomic import write_atomically
from ecs.saves.document import Document

FORMAT = 1
SIZE_LIMIT = 64 * 2**20  # bytes, before compression

_SIGNATURE = b"Hitstop save\n"
_HEAD = len(_SIGNATURE) + 2
_ARRAY = 1  # the MessagePack extension that holds a .npy file


class SaveError(Exception):
    """A save cannot be written, read or loaded. Neither the file nor the scene has changed."""


def write_document(file: Path, document: Document) -> None:
    try:
        body = msgspec.msgpack.encode(document, enc_hook=_array_as_extension)
    except (TypeError, ValueError, OverflowError, RecursionError) as error:
        raise SaveError(f"{file} cannot be written: {error}") from None
    if len(body) > SIZE_LIMIT:
        raise SaveError(f"{file} cannot be written: {_too_large()}")
    try:
        write_atomically(file, _SIGNATURE + FORMAT.to_bytes(2) + zlib.compress(body))
    except OSError as error:
        raise SaveError(f"{file} cannot be written: {error.strerror}") from None


def read_bytes(file: Path) -> bytes:
    try:
        with file.open("rb") as stream:
            return stream.read(2 * SIZE_LIMIT)
    except OSError as error:
        raise SaveError(f"{file} cannot be read: {error.strerror}") from None


def decode_document(file: Path, data: bytes) -> Document:
    head, packed = data[:_HEAD], data[_HEAD:]
    if not _SIGNATURE.startswith(head[: len(_SIGNATURE)]):
        raise SaveError(f"{file} is not a save")
    if int.from_bytes(head[len(_SIGNATURE) :]) > FORMAT:
        raise SaveError(f"{file} is from a newer version of the game")
    inflater = zlib.decompressobj()
    try:
        body = inflater.decompress(packed, SIZE_LIMIT + 1)
        if len(body) > SIZE_LIMIT:
            raise SaveError(f"{file} cannot be read: {_too_large()}")
        if not inflater.eof:
            raise SaveError(f"{file} is cut short")
        return msgspec.msgpack.decode(body, type=Document, ext_hook=_extension_as_array)
    except (zlib.error, msgspec.DecodeError, ValueError, RecursionError) as error:
        raise SaveError(f"{file} is damaged: {error}") from None


def _too_large() -> str:
    return f"it holds more than the {SIZE_LIMIT / 2**20:g} MiB that a save may"


def _array_as_extension(array: object) -> msgspec.msgpack.Ext:
    if not isinstance(array, np.ndarray):
        raise TypeError(f"a {type(array).__name__} is not plain data")
    stream = io.BytesIO()
    np.lib.format.write_array(stream, array, allow_pickle=False)
    return msgspec.msgpack.Ext(_ARRAY, stream.getvalue())


def _extension_as_array(code: int, data: memoryview) -> Array:
    try:
        return np.lib.format.read_array(io.BytesIO(data), allow_pickle=False)
    except Exception as error:  # numpy lets through whatever Python's parser raises
        raise ValueError("an array cannot be read") from error
