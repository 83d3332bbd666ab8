"""Typed text, read as a value of an annotated type."""

import math
from collections.abc import Mapping
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import msgspec

from ecs._util.text import did_you_mean

_TRUTH = {"true": True, "false": False, "on": True, "off": False, "1": True, "0": False}
_MOST_LISTED = 8


def can_parse(hint: Any) -> bool:
    origin = get_origin(hint)
    if origin is Annotated:
        return can_parse(get_args(hint)[0])
    if origin in (Union, UnionType):
        return all(map(can_parse, get_args(hint)))
    return origin is Literal or hint in (bool, int, float, str, NoneType) or _is_enum(hint)


def parse(name: str, text: str, hint: Any) -> Any:
    """Raises a `ValueError` that says what `name` takes."""
    origin, members = get_origin(hint), get_args(hint)
    if origin is Annotated:
        try:
            return msgspec.convert(parse(name, text, members[0]), hint)
        except msgspec.ValidationError as error:
            raise ValueError(f"{name} cannot be {text}: {error}") from None
    if origin in (Union, UnionType):
        return _parse_any(name, text, members)
    if origin is Literal:
        return choose(name, text, {str(each): each for each in members})
    if _is_enum(hint):
        return choose(name, text, {each.lower(): hint[each] for each in hint.__members__})
    if hint is bool:
        return choose(name, text, _TRUTH)
    if hint is NoneType:
        return choose(name, text, {"none": None})
    return text if hint is str else _parse_number(name, text, hint)


def choose(name: str, text: str, choices: Mapping[str, Any]) -> Any:
    for spelling in text.strip(), text.strip().lower():
        if spelling in choices:
            return choices[spelling]
    if len(choices) > _MOST_LISTED:
        raise ValueError(f"{name} cannot be {text!r}{did_you_mean(text, choices)}")
    raise ValueError(f"{name} must be one of {', '.join(choices)}, not {text!r}")


def _parse_any(name: str, text: str, members: tuple[Any, ...]) -> Any:
    if NoneType in members and text.strip().lower() == "none":
        return None
    # Text goes last, since anything is text.
    *others, last = sorted((m for m in members if m is not NoneType), key=lambda m: m is str)
    for hint in others:
        try:
            return parse(name, text, hint)
        except ValueError:
            continue
    return parse(name, text, last)


def _parse_number(name: str, text: str, kind: type) -> float:
    try:
        if kind is int:
            return int(text, 16 if "x" in text.lower() else 10)
        if math.isfinite(number := float(text)):
            return number
    except ValueError:
        pass
    wanted = "a whole number" if kind is int else "a finite number"
    raise ValueError(f"{name} must be {wanted}, not {text!r}")


def _is_enum(hint: Any) -> bool:
    return isinstance(hint, type) and issubclass(hint, Enum)
