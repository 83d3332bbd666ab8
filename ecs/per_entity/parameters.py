"""Reads from a function's annotations what each of its parameters is to be given."""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    ClassVar,
    Final,
    ForwardRef,
    TypeAlias,
    TypeVar,
    Union,
    get_args,
    get_origin,
)

from ecs._util.arrays import ENTITY_MARK

T = TypeVar("T")

Res: TypeAlias = Annotated[T, "resource"]
"""Marks a system's parameter as a resource, where a bare class would be a component."""

_ON_A_TICK = "Actions", "App", "Audio", "Camera", "Canvas", "Scene", "SceneTime", "World"


class Role(Enum):
    COMPONENT = auto()
    RESOURCE = auto()
    DT = auto()
    ENTITY = auto()
    TICK = auto()


@dataclass(frozen=True, slots=True)
class Parameter:
    name: str
    role: Role
    kind: Any = None
    is_optional: bool = False
    is_keyword: bool = False


def call(function: Callable[..., T], parameters: Sequence[Parameter], values: Iterable[Any]) -> T:
    arguments, named = [], {}
    for each, value in zip(parameters, values, strict=True):
        if each.is_keyword:
            named[each.name] = value
        else:
            arguments.append(value)
    return function(*arguments, **named)


class Annotations:
    """One function's annotations, evaluated among the names where it was defined."""

    def __init__(self, function: Callable[..., object], names: Mapping[str, Any]) -> None:
        self.function = function
        self._module = getattr(inspect.unwrap(function), "__globals__", {})
        # Only those that are spelt there, so that the system keeps nothing else alive.
        spelt = re.findall(r"\w+", str(getattr(function, "__annotations__", "")))
        self._names = {name: names[name] for name in spelt if name in names}

    def take_only_tick(self, tick: type) -> bool:
        """Whether the function is called with a tick alone, however loosely it is annotated."""
        signature = inspect.signature(self.function)
        try:
            signature.bind(None)
        except TypeError:
            return False
        first = next(iter(signature.parameters.values()))
        try:
            hint = self._evaluate(first.annotation)
        except NameError:
            return first.name == "tick" or str(first.annotation).strip("'\"").endswith("Tick")
        is_loose = hint in (first.empty, Any, object) or getattr(hint, "_is_protocol", False)
        return is_loose or isinstance(hint, TypeVar) or tick in (hint, *get_args(hint))

    def parameters(self, tick: type) -> list[Parameter]:
        declared = inspect.signature(self.function).parameters.values()
        parameters = [self._parse(each, tick) for each in declared]
        kinds = [each.kind for each in parameters if each.role is Role.COMPONENT]
        for kind in kinds:
            if kinds.count(kind) > 1:
                raise TypeError(f"{self._name} takes {kind.__name__} twice; an entity has one")
        if not parameters:
            raise TypeError(f"{self._name} needs parameters: components, resources or a Tick")
        return parameters

    def returns_nothing(self) -> bool:
        return inspect.signature(self.function).return_annotation in (None, "None")

    @property
    def _name(self) -> str:
        return getattr(self.function, "__name__", repr(self.function))

    def _parse(self, declared: inspect.Parameter, tick: type) -> Parameter:
        name, where = declared.name, f"parameter {declared.name!r} of {self._name}"
        try:
            kind, marks, is_optional = unwrap(declared.annotation, self._evaluate)
        except NameError as error:
            raise NameError(f"{where} needs its type at run time, but {error}") from None
        kind = kind if get_origin(kind) is UnionType else get_origin(kind) or kind
        is_keyword = declared.kind is declared.KEYWORD_ONLY
        if declared.kind in (declared.VAR_POSITIONAL, declared.VAR_KEYWORD):
            role = None
        elif ENTITY_MARK in marks:
            role = Role.ENTITY
        elif name == "dt" and kind in (float, declared.empty):
            role = Role.DT
        elif kind is tick or (name == "tick" and kind is declared.empty):
            role = Role.TICK
        elif not isinstance(kind, type) or kind in (declared.empty, Any, object, float, int, bool):
            role = None
        else:
            role = Role.RESOURCE if "resource" in marks else Role.COMPONENT
        if role is Role.COMPONENT and kind.__name__ in _ON_A_TICK and kind.__module__[:4] == "ecs.":
            raise TypeError(f"{where} is no component; take a Tick, which has the {kind.__name__}")
        if role is Role.COMPONENT and declared.default not in (declared.empty, None):
            raise TypeError(f"{where} is taken for a component, so it cannot have a default")
        if role is None and name == "self":
            raise TypeError(
                f"{self._name} is a method; bind it first, as in system(...)(obj.method)"
            )
        if role is None:
            raise TypeError(
                f"{where} must be annotated as a component class, `C | None`, `Res[T]`, `Entity` "
                "or `Tick`, or be `dt: float`"
            )
        return Parameter(name, role, kind, is_optional, is_keyword)

    def _evaluate(self, hint: Any) -> Any:
        return evaluate(hint, self._module, self._names)


def unwrap(hint: Any, resolve: Callable[[Any], Any]) -> tuple[Any, list[Any], bool]:
    """The type in `hint`, the marks on it, and whether it may be None."""
    hint = resolve(hint)
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Annotated, ClassVar, Final):
        kind, marks, is_optional = unwrap(arguments[0], resolve)
        return kind, [*marks, *arguments[1:]], is_optional
    if origin in (Union, UnionType) and len(arguments) == 2 and NoneType in arguments:
        kind, marks, _ = unwrap(arguments[arguments[0] is NoneType], resolve)
        return kind, marks, True
    return hint, [], False


def evaluate(hint: Any, module: dict[str, Any], names: Mapping[str, Any]) -> Any:
    while isinstance(hint, str | ForwardRef):
        hint = eval(hint if isinstance(hint, str) else hint.__forward_arg__, module, names)
    return hint
