"""Objects whose state is their attributes, and the fields that their classes declare."""

import dataclasses
import functools
from collections.abc import Callable, Mapping
from contextlib import suppress
from types import SimpleNamespace
from typing import Any

import msgspec

from ecs.world.component import Component, ComponentType, fields_of
from ecs.world.digest import slot_names

Default = Callable[[], Any] | None

UNDECLARED = "+"  # comes before the name of an attribute that is none of its class's fields
UNSET = object()  # the value of a field that has not been given one

_IMMUTABLE_TYPE = 1 << 8  # the flag of a class that is written in C


@functools.cache
def declared_fields(kind: type) -> Mapping[str, Default] | None:
    """Each field of a class that declares them, with what makes its default."""
    if isinstance(kind, ComponentType):
        return {field.name: _default(field.default) for field in fields_of(kind)}
    if dataclasses.is_dataclass(kind):
        return {f.name: _default(f.default, f.default_factory) for f in dataclasses.fields(kind)}
    if issubclass(kind, msgspec.Struct):
        fields = msgspec.structs.fields(kind)
        return {field.name: _default(field.default, field.default_factory) for field in fields}
    if issubclass(kind, tuple) and hasattr(kind, "_fields"):
        defaults = getattr(kind, "_field_defaults", {})
        return {name: _default(defaults.get(name, dataclasses.MISSING)) for name in kind._fields}
    return None


@functools.cache
def is_record(kind: type) -> bool:
    """Whether its attributes are all there is to it, as they are not in a subclass of `dict`."""
    declares = declared_fields(kind) is not None
    if declares and not dataclasses.is_dataclass(kind):
        return True
    hides_nothing = all(map(_keeps_state_in_attributes, kind.__mro__))
    allocator: object = kind.__new__
    is_bare = allocator is object.__new__ or allocator is SimpleNamespace.__new__
    return hides_nothing and (declares or is_bare) and kind is not object


def _keeps_state_in_attributes(base: type) -> bool:
    """It is written in Python, or has no state, like `Generic`, which is in C from Python 3.12."""
    is_empty = base.__basicsize__ == object.__basicsize__ and not base.__itemsize__
    return is_empty or "__slots__" in vars(base) or bool(base.__dictoffset__)


@functools.cache
def is_changeable(kind: Any) -> bool:
    """Whether it is a record that is not frozen, and that no set holds by its value."""
    if not is_record(kind) or issubclass(kind, Component | tuple):
        return False
    options = getattr(kind, "__dataclass_params__", getattr(kind, "__struct_config__", None))
    return kind.__hash__ in (None, object.__hash__) and not (options and options.frozen)


@functools.cache
def container_base(kind: type) -> Any:
    """`list`, `dict` or `set`, if `kind` adds nothing but attributes to one. Otherwise None."""
    base, *others = (each for each in kind.__mro__ if each.__flags__ & _IMMUTABLE_TYPE)
    return base if base in (list, dict, set) and others == [object] else None


def state_of(record: Any) -> dict[str, Any]:
    """Attributes are read where they are stored, so that no property has a say."""
    kind: type = type(record)
    declared = declared_fields(kind)
    state = {} if declared is None else {n: getattr(record, n, UNSET) for n in kept_fields(kind)}
    mark = "" if declared is None else UNDECLARED
    for name in _slots(kind):
        with suppress(AttributeError):
            state[mark + name] = object.__getattribute__(record, name)
    if kind.__dictoffset__:
        state |= {mark + k: v for k, v in vars(record).items() if k not in (declared or ())}
    return state


def attributes_of(thing: Any) -> dict[str, Any]:
    """All that it stores, declared or not."""
    slots = [name for name in slot_names(type(thing)) or () if hasattr(thing, name)]
    return {name: getattr(thing, name) for name in slots} | getattr(thing, "__dict__", {})


def clear_attributes(record: Any) -> None:
    """All but the declared fields that are in slots."""
    kind: type = type(record)
    getattr(record, "__dict__", {}).clear()
    for name in _slots(kind):
        with suppress(AttributeError):
            object.__delattr__(record, name)


def set_attribute(record: Any, name: str, value: object) -> None:
    """The reverse of `state_of`, for what is not a declared field."""
    kind: type = type(record)
    if name in _slots(kind):
        object.__setattr__(record, name, value)
    else:
        vars(record)[name] = value


@functools.cache
def _slots(kind: Any) -> tuple[str, ...]:
    """Those that are no fields."""
    declared = declared_fields(kind) or ()
    if issubclass(kind, msgspec.Struct):  # whose only other slot caches its hash
        return ()
    return tuple(name for name in slot_names(kind) or () if name not in declared)


@functools.cache
def hashed_fields(kind: Any) -> tuple[str, ...]:
    """Those that its hash is known to read. Nothing is known of a `__hash__` that it defines."""
    if dataclasses.is_dataclass(kind):
        code = getattr(kind.__hash__, "__code__", None)
        is_generated = code is not None and code.co_filename == "<string>"
        fields = dataclasses.fields(kind) if is_generated else ()
        return tuple(f.name for f in fields if (f.compare if f.hash is None else f.hash))
    is_struct = kind.__hash__ is msgspec.Struct.__hash__ and kind.__struct_config__.eq
    return (
        tuple(declared_fields(kind) or ()) if is_struct or kind.__hash__ is tuple.__hash__ else ()
    )


@functools.cache
def kept_fields(kind: type) -> tuple[str, ...]:
    """A field that is neither passed in nor compared is a cache, and starts afresh."""
    declared = declared_fields(kind) or {}
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    caches = {f.name for f in fields if declared[f.name] and not (f.init or f.compare)}
    return tuple(name for name in declared if name not in caches)


def set_field(record: object, name: str, value: object) -> None:
    """Set a field of a dataclass or a Struct, even a frozen one."""
    if isinstance(record, msgspec.Struct):
        msgspec.structs.force_setattr(record, name, value)
    else:
        object.__setattr__(record, name, value)


def _default(value: Any, factory: Any = dataclasses.MISSING) -> Default:
    unset = dataclasses.MISSING, msgspec.NODEFAULT
    if not any(factory is each for each in unset):
        return factory  # type: ignore[no-any-return]
    return None if any(value is each for each in unset) else lambda: value
