"""Bound methods, which are kept as their owner and a name."""

import functools
from types import BuiltinMethodType, FunctionType, MethodDescriptorType, MethodType, ModuleType
from typing import Any


def is_bound(value: object) -> bool:
    if isinstance(value, BuiltinMethodType):
        return not isinstance(value.__self__, ModuleType | None)
    return isinstance(value, MethodType)


def method_name(method: Any) -> str | None:
    """None if no name leads back to it. A private method's `__name__` would not."""
    owner, function = method.__self__, getattr(method, "__func__", None)
    kind = owner if isinstance(owner, type) else type(owner)
    name = method.__name__ if function is None else _name_in(kind, function)
    return name if name and bound(owner, name) == method else None


def bound(owner: Any, name: str) -> Any:
    """None unless it is a method that is not special. No property or `__getattr__` runs."""
    kind = owner if isinstance(owner, type) else type(owner)
    found: Any = next((vars(base)[name] for base in kind.__mro__ if name in vars(base)), None)
    sorts = classmethod if kind is owner else (classmethod, FunctionType, MethodDescriptorType)
    return found.__get__(owner, kind) if isinstance(found, sorts) and name[:2] != "__" else None


@functools.lru_cache(maxsize=4096)
def _name_in(kind: type, function: object) -> str | None:
    for base in kind.__mro__:
        for name, held in vars(base).items():
            if (held.__func__ if isinstance(held, classmethod) else held) is function:
                return name
    return None
