"""Copies of records that share no container with their original."""

import copy
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import force_setattr

from ecs.world import Component

C = TypeVar("C")


def own_copy(record: C) -> C:
    """A copy that shares no list, dict or set with `record`, but refers to the same things."""
    duplicate = copy.copy(record)
    for name in _containers(duplicate):
        set_field(duplicate, name, unshared(getattr(duplicate, name)))
    return duplicate


def set_field(record: object, name: str, value: object) -> None:
    """Set a field of a dataclass or a Struct, even a frozen one."""
    if isinstance(record, Struct):
        force_setattr(record, name, value)
    else:
        object.__setattr__(record, name, value)


def unshared(value: Any) -> Any:
    """`value`, with each list, dict and set in it made afresh."""
    if type(value) is list:
        return list(map(unshared, value))
    if type(value) is dict:
        return {key: unshared(item) for key, item in value.items()}
    return set(value) if type(value) is set else value


def _containers(record: Any) -> list[str]:
    """The fields that hold a list, a dict or a set."""
    if isinstance(record, Component):
        return []
    names = getattr(record, "__struct_fields__", ())
    if is_dataclass(record):
        names = [each.name for each in fields(record)]
    return [name for name in names if type(getattr(record, name, None)) in (list, dict, set)]
