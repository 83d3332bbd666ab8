"""What the compiler knows of an expression. Each `str` here is a literal or a kernel's variable."""

from dataclasses import dataclass
from enum import Enum
from typing import Any, TypeAlias

from ecs.per_entity.inputs import Root, enum_codes
from ecs.per_entity.parameters import Parameter

TRUE, FALSE = "True", "False"


class Unsupported(Exception):
    """Code that cannot be compiled. The message says why, and `places` says where."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.places: dict[object, str] = {}


@dataclass(frozen=True, slots=True)
class Number:
    """A bool, an int, a float or an enum's member.

    A float may be an int in Python, as `max(x, 0)` is, and then `is_int` says when. It matters
    because `-0` is not `-0.0`.
    """

    kind: type
    code: str
    is_int: str = FALSE
    present: str = TRUE  # or it is None

    @property
    def is_plain_enum(self) -> bool:
        return issubclass(self.kind, Enum) and not issubclass(self.kind, int)


@dataclass(frozen=True, slots=True)
class Row:
    """One of the entity's components."""

    parameter: Parameter


@dataclass(frozen=True, slots=True)
class Outside:
    """An object that Python reads for the kernel. If `root` is a catalog, `index` is its item."""

    root: Root
    path: str  # such as ".size[0]"
    kind: type
    index: str = "0"


@dataclass(frozen=True, slots=True, eq=False)
class Static:
    """None, a module, a class, a function or some other object that a global holds."""

    value: Any

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Static) and other.value is self.value


@dataclass(frozen=True, slots=True)
class Group:
    """A tuple."""

    items: "tuple[Value, ...]"


Value: TypeAlias = Number | Row | Outside | Static | Group
NONE = Static(None)


def literal(value: Any) -> Value:
    if isinstance(value, Enum):
        return Number(type(value), str(enum_codes(type(value))[value]))
    if type(value) is tuple:
        return Group(tuple(map(literal, value)))
    if type(value) is int and abs(value) >= 2**63:
        raise Unsupported(f"{value} does not fit in 64 bits")
    return Number(type(value), repr(value)) if type(value) in (bool, int, float) else Static(value)


def describe(value: Value) -> str:
    match value:
        case Number(kind) | Outside(kind=kind) | Row(Parameter(kind=kind)):
            return f"a value of type {kind.__name__}"
        case Group(items):
            return f"a tuple of {len(items)}"
    assert isinstance(value, Static)
    return getattr(value.value, "__name__", None) or repr(value.value)
