"""What a replay compares: a quick sum after every step, and a digest now and then."""

import logging
import threading
import zlib
from collections import defaultdict
from functools import cache
from types import ModuleType
from typing import Any

import msgspec
import numpy as np

from ecs._util.presentation import is_presentation
from ecs._util.stored_names import stored_name
from ecs.app import App, Scene, Tick
from ecs.draw import Canvas
from ecs.schedule.randomness import RandomStreams
from ecs.time import SceneTime
from ecs.world import World
from ecs.world.component import ComponentType, fields_of
from ecs.world.digest import Hashing, canonical, digest, digest_without_ids

# A prime, so that every bit of the total counts. Five digits keep a file small.
_MODULUS = 65521
# A game may keep these among its state, though what is inside them is no part of it.
_OPAQUE = App, Scene, World, SceneTime, Tick, Canvas, ModuleType, logging.Logger, threading.Thread
CURRENT = Hashing(_OPAQUE)
BY_FORMAT = {1: Hashing(_OPAQUE, always_tree=True, raw_floats=True), 2: CURRENT}


def step_sum(world: World, how: Hashing = CURRENT) -> int:
    """Covers what is quick to read: all but object components, ids and `Ref`s."""
    world.core.sync()
    resources = sum(_resource_sum(each, how) for each in _changing_resources(world))
    return (_column_sum(world, how) + resources) % _MODULUS


def state_digest(world: World, how: Hashing = CURRENT) -> str:
    world.core.sync()
    parents = world.core.hierarchy.parents
    return digest(world.core.storage, parents, _changing_resources(world), how)


def _changing_resources(world: World) -> list[object]:
    """Less the frozen ones, so that a rule differs only from when it first matters."""
    held = world.core.resources.values()
    return [each for each in held if not (_is_frozen(each) or is_presentation(each))]


def _resource_sum(resource: object, how: Hashing) -> int:
    if isinstance(resource, RandomStreams):  # many times quicker than their digest
        streams = resource.simulation.values()
        return sum(stream.bit_generator.state["state"]["state"] for stream in streams)
    return int(digest_without_ids(resource, how), 16)


def _column_sum(world: World, how: Hashing) -> int:
    """Who has which component, and the bits of every number, added up in any order of rows."""
    holders, by_dtype = 0, defaultdict[np.dtype[Any], list[Any]](list)
    for table in world.core.storage.tables:
        if table.count:
            for kind in filter(_is_summed, table.signature):
                holders += table.count * _mark(kind)
                for index, dtype in _numbers(kind):
                    by_dtype[dtype].append(table.arrays(kind)[index])
    by_width = defaultdict[int, int](int)
    for dtype, columns in by_dtype.items():
        numbers = np.frombuffer(b"".join(columns), dtype)
        bits = (numbers if how.raw_floats else canonical(numbers)).view(f"u{dtype.itemsize}")
        by_width[dtype.itemsize] += int(bits.sum(dtype=np.uint64))
    return holders + sum(total % 2**64 for total in by_width.values())


def _is_summed(kind: type) -> bool:
    return isinstance(kind, ComponentType) and not is_presentation(kind)


@cache
def _mark(kind: type) -> int:
    return zlib.crc32(stored_name(kind).encode())


@cache
def _numbers(kind: type) -> list[tuple[int, np.dtype[Any]]]:
    """Each column's place and type."""
    fields = enumerate(fields_of(kind))
    return [(i, field.dtype) for i, field in fields if not field.is_entity | field.is_ref]


def _is_frozen(resource: object) -> bool:
    return isinstance(resource, msgspec.Struct) and resource.__struct_config__.frozen
