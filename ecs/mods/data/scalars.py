"""Checks single values: numbers, text, truth and choices."""

import math
from typing import Any

import msgspec

from ecs.mods.data.field_shapes import Choice, Scalar
from ecs.mods.disk.files import nfc
from ecs.mods.disk.limits import LEAST_NUMBER, MOST_NUMBER
from ecs.mods.problems import ModError, closest, quoted

_INT64 = range(-(2**63), 2**63)
_NOUNS = {float: "a number", int: "a whole number", bool: "true or false", str: "text in quotes"}


def read_scalar(shape: Scalar, written: Any) -> Any:
    value = _converted(shape, written)
    if type(value) is float and value:
        if abs(value) > MOST_NUMBER:
            raise ModError(f"must be at most {MOST_NUMBER:g} in size, not {quoted(written)}")
        if abs(value) < LEAST_NUMBER:
            raise ModError(f"must be 0 or at least {LEAST_NUMBER:g} in size, not {quoted(written)}")
    return value


def _converted(shape: Scalar, written: Any) -> Any:
    value, kind = written, shape.kind
    _check_numbers(value)
    if kind is int and type(value) is float and value.is_integer():
        _check_numbers(value := int(value))
    elif kind is float and type(value) is int:
        value = float(value)
    if kind in _NOUNS:
        if type(value) is not kind:
            raise ModError(f"must be {_NOUNS[kind]}, not {quoted(written)}")
        if shape.checks[0] is kind:
            return value
    try:
        return [msgspec.convert(value, check) for check in shape.checks][-1]
    except msgspec.ValidationError as error:
        wanted = str(error).replace("Expected", "must be", 1)
        for plain, noun in _NOUNS.items():
            wanted = wanted.replace(f"`{plain.__name__}`", noun)
        raise ModError(f"{wanted}, not {quoted(written)}") from None
    except (TypeError, ValueError) as error:
        raise ModError(f"this field's type cannot be written in TOML: {error}") from None


def read_choice(shape: Choice, written: Any) -> Any:
    wanted = nfc(written) if isinstance(written, str) else written
    for option, value in shape.options.items():
        if option == wanted and isinstance(option, bool) == isinstance(wanted, bool):
            return value
    names = [option for option in shape.options if isinstance(option, str)]
    suggestion = closest(wanted.lower(), names) if isinstance(wanted, str) else ""
    options = ", ".join(map(quoted, shape.options))
    raise ModError(f"must be one of {options}, not {quoted(written)}", suggestion=suggestion)


def _check_numbers(value: object) -> None:
    if isinstance(value, float):
        if not math.isfinite(value):
            raise ModError(f"must be a finite number, not {value}")
    elif isinstance(value, int):
        if value not in _INT64:
            raise ModError(f"must fit in 64 bits, unlike {quoted(value)}")
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            _check_numbers(item)
