"""A save on disk: a signature, the format's version, then MessagePack compressed by zlib."""

import io
import zlib
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from ecs._util.arrays import Array
from ecs._util.files import retry_if_locked, write_atomically
from ecs._util.processes import is_deleted_on_exit
from ecs.saves import format_1, limits
from ecs.saves.document import Document

FORMAT = 2

_SIGNATURE = b"Hitstop save\n"
_HEAD = len(_SIGNATURE) + 2
_ARRAY = 1  # the MessagePack extension that holds a .npy file
_LONGEST_DTYPE = 9000  # characters
_DAMAGE = (
    zlib.error,
    msgspec.DecodeError,
    ValueError,
    TypeError,
    AttributeError,
    LookupError,
    RecursionError,
)


class SaveError(Exception):
    """A save cannot be written, read or loaded. Neither the file nor the scene has changed."""


def write_document(file: Path, document: Document) -> None:
    if is_deleted_on_exit(file):
        raise SaveError(
            f"{file} would be lost: a one-file game's own folder is deleted when it exits. "
            "Save under platformdirs.user_data_path()"
        )
    try:
        body = msgspec.msgpack.encode(document, enc_hook=_array_as_extension)
        limits.check_size(len(body))
        limits.check_memory(limits.decoded_bytes(body) + limits.loaded_bytes(document))
        msgspec.msgpack.decode(body, type=Document)  # never replace a save with one that is no good
    except (*_DAMAGE, OverflowError) as error:
        raise SaveError(f"{file} cannot be written: {error}") from None
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(file, _SIGNATURE + FORMAT.to_bytes(2) + zlib.compress(body))
    except OSError as error:
        raise SaveError(f"{file} cannot be written: {error.strerror}") from None


def is_save(file: Path) -> bool:
    with _opened(file) as stream:
        return stream.read(len(_SIGNATURE)) == _SIGNATURE


def read_bytes(file: Path) -> bytes:
    try:
        with _opened(file) as stream:
            return stream.read(2 * limits.SIZE_LIMIT)
    except OSError as error:
        raise SaveError(f"{file} cannot be read: {error.strerror}") from None


def _opened(file: Path) -> io.BufferedReader:
    return retry_if_locked(lambda: file.open("rb"))


def decode_document(file: Path, data: bytes) -> Document:
    head, packed = data[:_HEAD], data[_HEAD:]
    if not _SIGNATURE.startswith(head[: len(_SIGNATURE)]):
        raise SaveError(f"{file} is not a save")
    version = int.from_bytes(head[len(_SIGNATURE) :])
    if version > FORMAT:
        raise SaveError(f"{file} is from a newer version of the game")
    inflater = zlib.decompressobj()
    try:
        body = inflater.decompress(packed, limits.SIZE_LIMIT + 1)
        limits.check_size(len(body))
        if not inflater.eof:
            raise SaveError(f"{file} is cut short")
        nbytes, document = limits.decoded_bytes(body), _decoded(body, version)
        _check_columns(document)
        document.addresses.check(document.nodes)
        limits.check_memory(nbytes + limits.loaded_bytes(document))
    except limits.TooLargeError as error:
        raise SaveError(f"{file} cannot be read: {error}") from None
    except MemoryError:
        raise SaveError(f"{file} cannot be read: there is not enough memory") from None
    except _DAMAGE as error:
        raise SaveError(f"{file} is damaged: {error}") from None
    return document


def _decoded(body: bytes, version: int) -> Document:
    if version == 1:
        return format_1.upgraded(msgspec.msgpack.decode(body, ext_hook=_extension_as_array))
    return msgspec.msgpack.decode(body, type=Document, ext_hook=_extension_as_array)


def _check_columns(document: Document) -> None:
    for block in *document.tables, *document.extras:
        if any(array.shape != (len(block.ids),) for array in (block.ids, *block.columns())):
            raise ValueError("its columns are not all of one length")


def _array_as_extension(array: object) -> msgspec.msgpack.Ext:
    if not isinstance(array, np.ndarray):
        raise TypeError(f"a {type(array).__name__} is not plain data")
    if array.dtype.kind in "biuf" and array.flags.c_contiguous:
        return msgspec.msgpack.Ext(_ARRAY, _npy_header(array.dtype, array.shape) + array.tobytes())
    if array.dtype.names and len(str(array.dtype)) > _LONGEST_DTYPE:
        raise ValueError("an array has more fields than numpy would read back")
    stream = io.BytesIO()
    np.lib.format.write_array(stream, array, allow_pickle=False)
    return msgspec.msgpack.Ext(_ARRAY, stream.getvalue())


@lru_cache(maxsize=4096)
def _npy_header(dtype: np.dtype[Any], shape: tuple[int, ...]) -> bytes:
    """Formatting one for every column would take the GIL from the game during an autosave."""
    stream, header = io.BytesIO(), {"descr": dtype.str, "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(stream, header)
    return stream.getvalue()


def _extension_as_array(code: int, data: memoryview) -> Array:
    try:
        array: Array = np.lib.format.read_array(io.BytesIO(data), allow_pickle=False)
    except Exception as error:  # numpy lets through whatever Python's parser raises
        raise ValueError("an array cannot be read") from error
    if array.size > len(data):  # of cells that take no room
        raise ValueError("an array cannot be read")
    return array
