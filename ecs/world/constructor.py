"""Writes a component class's `__init__`, as `dataclass` does, since a general one is slow."""

from collections.abc import Callable, Sequence
from dataclasses import MISSING
from typing import Any

from ecs.world.fields import Field

LOOSE = 0
"""The entity of a component that is on none."""

# A field may have any public name, even `self` or `type`, so every other name here is private.
_SOURCE = """
def __init__(_self, {parameters} *_extra, **_unknown):
    if _extra or _unknown:
        _refuse(_extra, _unknown)
    _self._entity = {loose}
    _self._cells = ()
    _self._store = [{values}]
"""


def constructor(
    owner: str, fields: Sequence[Field], refuse: Callable[[tuple[Any, ...], dict[str, Any]], None]
) -> Callable[..., None]:
    """`refuse` raises the error for arguments that are no field."""
    names: dict[str, Any] = {"_type": type, "_refuse": refuse}
    parameters, values = "", ""
    for index, field in enumerate(fields):
        names |= {f"_kind{index}": field.kind, f"_default{index}": field.default}
        names[f"_check{index}"] = field.check if field.default is not MISSING else field.require
        parameters += f"{field.name}=_default{index}, "
        if field.takes_any_of_its_type:
            values += f"{field.name} if _type({field.name}) is _kind{index} else "
        values += f"_check{index}({field.name}), "
    source = _SOURCE.format(parameters=parameters, values=values, loose=LOOSE)
    exec(compile(source, f"<the constructor of {owner}>", "exec"), names)
    made: Callable[..., None] = names.pop("__init__")
    made.__qualname__ = f"{owner}.__init__"
    return made
