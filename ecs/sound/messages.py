"""The messages between a `Speaker` and its device process. Sounds are sent as serial numbers."""

import pickle
from functools import partial
from typing import IO, Any, NamedTuple, TypeAlias

from ecs._util.arrays import Array
from ecs.sound.audio import Group, Loop
from ecs.sound.spool import Spool, SpoolReader, chunks_of

# The device process answers this once it has a device. Any line before it says why it has none.
OPENED = "opened"


class LoadSound(NamedTuple):
    serial: int
    samples: Array


class LoadStream(NamedTuple):
    """The rest are the fields of a `Stream`."""

    serial: int
    file: Spool
    rate: int
    frames: int


class UnloadSound(NamedTuple):
    serial: int


class Frame(NamedTuple):
    """A `Playlist`. Each of `plays` is a serial and the other fields of a `Play`."""

    plays: list[tuple[Any, ...]]
    loops: dict[tuple[int, ...], Loop]
    groups: dict[str, Group]


Message: TypeAlias = LoadSound | LoadStream | UnloadSound | Frame


def send(message: Message, pipe: IO[bytes]) -> None:
    """A stream's file follows its message in chunks, so that it is never whole in memory."""
    dump = partial(pickle.dump, file=pipe, protocol=pickle.HIGHEST_PROTOCOL)
    if isinstance(message, LoadStream):
        dump(message._replace(file=None))  # type: ignore[arg-type]
        for chunk in chunks_of(SpoolReader(message.file)):
            dump(chunk)
        dump(b"")
    else:
        dump(message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> Message:
    message: Message = pickle.load(pipe)
    if isinstance(message, LoadStream):
        return message._replace(file=Spool(iter(partial(pickle.load, pipe), b"")))
    return message
