"""Reads and writes the fields of the entity's components."""

from collections.abc import Iterator
from typing import TypeAlias

from ecs.per_entity.compiler.arithmetic import Arithmetic, is_member
from ecs.per_entity.compiler.values import (
    NONE,
    TRUE,
    Number,
    Outside,
    Unsupported,
    Value,
    describe,
)
from ecs.per_entity.compiler.writer import Writer
from ecs.per_entity.inputs import Items
from ecs.per_entity.parameters import Parameter
from ecs.world.component import fields_of
from ecs.world.fields import Field

Column: TypeAlias = tuple[Parameter, Field]


class Columns:
    """A field that is ever written lives in a variable until the entity is done."""

    def __init__(self) -> None:
        self.used: list[Column] = []
        self.written: list[Column] = []
        self.optional: list[Parameter] = []

    def presence(self, parameter: Parameter) -> str:
        if not parameter.is_optional:
            return TRUE
        if parameter not in self.optional:
            self.optional.append(parameter)
        return f"has{self.optional.index(parameter)}"

    def read(self, out: Writer, parameter: Parameter, field: Field) -> Value:
        out.require(self.presence(parameter))
        column = parameter, field
        name = self._name(column)
        code = out.let(name if column in self.written else self._load(column))
        if field.is_ref:
            return Outside(Items(field.kind), "", field.kind, code)
        if field.is_enum:
            out.require(is_member(field.kind, code))
        return Number(field.kind, code)

    def write(self, out: Writer, parameter: Parameter, field: Field, value: Value) -> None:
        out.require(self.presence(parameter))
        column = parameter, field
        if column not in self.written:
            self.written.append(column)
        out.line(f"{self._name(column)} = {_checked(out, field, value)}")

    def addresses(self, first: int) -> Iterator[str]:
        """Lines that unpack each column's address, and then each optional component's flag."""
        for at, column in enumerate(self.used, first):
            number = "uint8" if column[1].kind is bool else column[1].dtype.name
            yield f"{self._name(column)}_at = column_at(addresses[{at}], {number})"
        for at, parameter in enumerate(self.optional, first + len(self.used)):
            yield f"{self.presence(parameter)} = addresses[{at}] != 0"

    def loads(self) -> list[str]:
        return [f"{self._name(column)} = {self._load(column)}" for column in self.written]

    def stores(self) -> list[str]:
        return [f"{self._cell(column)} = {self._name(column)}" for column in self.written]

    def _name(self, column: Column) -> str:
        if column not in self.used:
            self.used.append(column)
        return f"c{self.used.index(column)}"

    def _cell(self, column: Column) -> str:
        # A component that is absent has one spare cell, so that nothing needs a branch.
        presence = self.presence(column[0])
        return self._name(column) + ("_at[row]" if presence == TRUE else f"_at[row * {presence}]")

    def _load(self, column: Column) -> str:
        field, cell = column[1], self._cell(column)
        if field.dtype.itemsize == 4:
            return f"int64({cell})" if field.is_ref else f"float64({cell})"
        return f"{cell} != 0" if field.kind is bool else cell


def field_named(kind: type, name: str) -> Field | None:
    return next((field for field in fields_of(kind) if field.name == name), None)


def _checked(out: Writer, field: Field, value: Value) -> str:
    """What `Field.check` does to `value`."""
    arithmetic = Arithmetic(out)
    kind = value.kind if isinstance(value, Number) else None
    if field.is_ref:
        if value == NONE:
            return "0"
        if isinstance(value, Outside) and (value.root, value.path) == (Items(field.kind), ""):
            return value.index
        raise Unsupported(f"{field.label} can only be given None or another Ref field")
    if field.kind is float and kind:
        code = arithmetic.as_float(value)
        if field.non_negative:
            out.require(f"({code} >= 0.0) & ({code} < inf)")
        return f"float64(float32({code}))" if field.dtype.itemsize == 4 else code
    takes_bool = field.kind is bool or not (field.is_enum or field.is_entity)
    is_float = isinstance(value, Number) and kind is float and value.is_int == "False"
    if not kind or is_float or not (takes_bool if kind is bool else field.kind is not bool):
        raise Unsupported(f"{field.label} takes {field.kind.__name__}, not {describe(value)}")
    if field.is_enum:
        return arithmetic.member(field.kind, value).code
    return arithmetic.number(value).code if field.kind is bool else arithmetic.as_int(value)
