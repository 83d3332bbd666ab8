"""Translates expressions."""

import ast
import builtins
import inspect
import math as standard_math
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import partial, reduce
from types import FunctionType
from typing import Any

from ecs import math
from ecs.per_entity.compiler.arithmetic import Arithmetic
from ecs.per_entity.compiler.columns import Columns, field_named
from ecs.per_entity.compiler.library import Library
from ecs.per_entity.compiler.objects import Objects
from ecs.per_entity.compiler.values import (
    FALSE,
    NONE,
    TRUE,
    Group,
    Number,
    Outside,
    Row,
    Static,
    Unsupported,
    Value,
    describe,
    literal,
)
from ecs.per_entity.compiler.variables import Variables
from ecs.per_entity.compiler.writer import Writer, both, either, negation
from ecs.per_entity.inputs import Items, Variable, enum_codes
from ecs.per_entity.rewriting import is_always_true
from ecs.world import Component

OPERATORS = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%",
    ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^", ast.LShift: "<<", ast.RShift: ">>",
    ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
}  # fmt: skip
_LONGEST_TABLE = 256


@dataclass(slots=True)
class Findings:
    """What one translation of a system tells the next."""

    variables: Variables = field(default_factory=Variables)
    columns: Columns = field(default_factory=Columns)
    objects: Objects = field(default_factory=Objects)
    python_functions: list[Callable[..., Any]] = field(default_factory=list)
    maybe_unbound: set[Hashable] = field(default_factory=set)


@dataclass(frozen=True, slots=True)
class _Method:
    function: Any
    owner: Value


class Expressions(ABC):
    """The expressions of one call of one function. `scope` tells that call from all others."""

    def __init__(
        self, function: FunctionType, scope: tuple[Any, ...], findings: Findings, out: Writer
    ) -> None:
        self.function, self.scope, self.findings, self.out = function, scope, findings, out
        self.arithmetic = Arithmetic(out)
        self.library = Library(out, findings.python_functions)
        self.bound: set[str] = set()  # the variables that have a value on every path to here

    @abstractmethod
    def inline(self, at: ast.AST, function: FunctionType, /, *args: Value, **named: Value) -> Value:
        """Translate a call of a helper function."""

    def value(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant(constant):
                return literal(constant)
            case ast.Name(name):
                return self._load(name)
            case ast.NamedExpr(ast.Name(name), inner):
                self.bind(name, result := self.value(inner))
                return result
            case ast.Attribute(owner, name):
                return self.attribute(node, self.value(owner), name)
            case ast.Tuple(items):
                return Group(self._values(items))
            case ast.Subscript(owner, index):
                return self.item(node, self.value(owner), self.value(index))
            case ast.BinOp(left, operator, right):
                return self.operate(operator, self.value(left), self.value(right))
            case ast.UnaryOp(ast.Not(), operand):
                return Number(bool, self.out.let(negation(self.test(operand))))
            case ast.UnaryOp(operator, operand):
                return self._unary(operator, self.value(operand))
            case ast.BoolOp(operator, operands):
                return self._short_circuit(
                    node, operator, [partial(self.value, e) for e in operands]
                )
            case ast.Compare():
                return self._chain(node, self.value(node.left), 0)
            case ast.IfExp(test, chosen, otherwise):
                branches = partial(self.value, chosen), partial(self.value, otherwise)
                return self.choose(node, self.test(test), *branches)
            case ast.Call():
                return self._call(node)
        raise Unsupported(f"`{ast.unparse(node)}` is not made of numbers and tuples")

    def test(self, node: ast.expr) -> str:
        """Only whether it is true, so the parts of an `and` may be of any types."""
        if isinstance(node, ast.BoolOp):
            parts = [partial(lambda part: Number(bool, self.test(part)), e) for e in node.values]
            return self.truth(self._short_circuit(node, node.op, parts))
        return self.truth(self.value(node))

    def truth(self, value: Value) -> str:
        match value:
            case Number(kind, code, _, present) if issubclass(kind, Enum):
                tests = [f"{code} != {at}" for each, at in enum_codes(kind).items() if not each]
                return self.out.let(reduce(both, tests, present))
            case Number(kind, code, _, present):
                return self.out.let(both(present, code if kind is bool else f"{code} != 0"))
            case Row(parameter) if is_always_true(parameter.kind):
                return self.findings.columns.presence(parameter)
            case Outside():
                return self.findings.objects.truth(self.out, value)
            case Group(items):
                return str(bool(items))
            case Static(None):
                return FALSE
        raise Unsupported(f"the truth of {describe(value)} is unknown")

    def bind(self, name: str, value: Value) -> None:
        self.findings.variables.assign(self.out, (self.scope, name), value)
        self.mark_bound(name, True)
        self.bound.add(name)

    def mark_bound(self, name: str, is_bound: bool) -> None:
        if (self.scope, name) in self.findings.maybe_unbound:
            self.findings.variables.assign(self.out, (self.scope, name, bool), literal(is_bound))

    def operate(self, operator: ast.operator, left: Value, right: Value) -> Value:
        if isinstance(operator, ast.Pow):
            return self.library.power(left, right)
        if type(operator) not in OPERATORS:
            raise Unsupported("numbers have no `@`")
        return self.arithmetic.binary(OPERATORS[type(operator)], left, right)

    def choose(self, at: object, condition: str, *branches: Callable[[], Value]) -> Value:
        """The first branch if `condition` holds, or else the second."""
        if condition in (TRUE, FALSE):
            return branches[condition == FALSE]()
        variables, bound = self.findings.variables, self.bound
        for header, branch in zip((f"if {condition}", "else"), branches, strict=True):
            self.bound = set(bound)
            with self.out.block(header):
                variables.assign(self.out, (self.scope, at), branch())
        self.bound = bound
        return variables.read(self.out, (self.scope, at))

    def attribute(self, at: ast.AST, owner: Value, name: str) -> Value:
        objects, out = self.findings.objects, self.out
        match owner:
            case Row(parameter) if found := field_named(parameter.kind, name):
                return self.findings.columns.read(out, parameter, found)
            case Row(parameter) if issubclass(parameter.kind, Component):
                out.require(self.findings.columns.presence(parameter))
                kind = parameter.kind
            case Row(parameter):
                raise Unsupported(f"{parameter.kind.__name__} has no columns; make it a Component")
            case Number(kind) if issubclass(kind, Enum):
                out.require(owner.present)
                if name == "value" and issubclass(kind, int):
                    return Number(int, owner.code)
            case Outside(kind=kind):
                pass
            case Static(None):  # on a path that the system never takes, or Python raises
                out.require(FALSE)
                return NONE
            case Static(value):
                kind = type(value)
            case _:
                raise Unsupported(f"{describe(owner)} has no attribute {name!r} in a kernel")
        is_data = any(name in inspect.get_annotations(base) for base in kind.__mro__)
        member = None if is_data else inspect.getattr_static(kind, name, None)
        if isinstance(member, property | FunctionType):
            objects.assumed[Variable.of(kind, f".{name}")] = member
            if isinstance(owner, Outside):
                objects.require_exact_class(out, owner)
            if isinstance(member, property):
                return self._invoke(at, member.fget, [owner], {})
            return Static(_Method(member, owner))
        if isinstance(owner, Outside):
            return objects.attribute(out, owner, name)
        holder = owner.value if isinstance(owner, Static) else kind
        if not hasattr(holder, name) or isinstance(owner, Number):
            raise Unsupported(f"{describe(owner)} has no attribute {name!r} in a kernel")
        if holder is math or holder is standard_math or isinstance(holder, type(Enum)):
            return literal(getattr(holder, name))
        objects.routes[kind, name].add(id(holder))
        return objects.variable(out, Variable.of(holder, f".{name}"))

    def item(self, at: ast.AST, owner: Value, index: Value) -> Value:
        if isinstance(owner, Static) and type(owner.value) is dict:
            return self._look_up(at, owner.value, index)
        owner = self.items(owner)
        code, size = self.arithmetic.as_int(index), len(owner.items)
        if code in map(str, range(-size, size)):
            return owner.items[int(code)]
        if not size:
            raise Unsupported("the tuple is empty")
        self.out.require(f"({code} >= {-size}) & ({code} < {size})")
        position, variables = self.out.let(f"{code} % {size}"), self.findings.variables
        for number, item in enumerate(owner.items):
            with self.out.block(f"if {position} == {number}"):
                variables.assign(self.out, (self.scope, at), item)
        return variables.read(self.out, (self.scope, at))

    def items(self, value: Value) -> Group:
        """A tuple, or the list or set that a global holds."""
        objects = self.findings.objects
        match value:
            case Group():
                return value
            case Static(frozenset() as members):
                return Group(tuple(map(literal, members)))
            case Static(list() as items) if len(items) <= _LONGEST_TABLE:
                objects.assumed[Variable.of(items, ".__len__()")] = len(items)
                cells = [Variable.of(items, f"[{at}]") for at in range(len(items))]
                return Group(tuple(objects.variable(self.out, each) for each in cells))
        raise Unsupported(
            f"{describe(value)} is not a tuple, or a global list of up to {_LONGEST_TABLE}"
        )

    def equal(self, a: Value, b: Value) -> str:
        if NONE in (a, b):
            return self.same(a, b)
        if isinstance(a, Number) and isinstance(b, Number):
            return self.arithmetic.equal(a, b)
        match a, b:
            case Group(first), Group(second) if len(first) == len(second):
                for item in first:
                    self.out.require(self.equal(item, item))  # Python finds a NaN by its identity
                return reduce(both, map(self.equal, first, second), TRUE)
            case (Outside() as place, Static(str(text))) | (Static(str(text)), Outside() as place):
                return self.findings.objects.is_text(self.out, place, text)
        raise Unsupported(f"{describe(a)} cannot be compared with {describe(b)}")

    def same(self, a: Value, b: Value) -> str:
        """`a is b`."""
        match (b, a) if a == NONE else (a, b):
            case Number(present=present), Static(None):
                return negation(present)
            case Row(parameter), Static(None):
                return negation(self.findings.columns.presence(parameter))
            case Outside() as other, Static(None):
                return negation(self.findings.objects.presence(self.out, other))
            case other, Static(None):
                return str(other == NONE)
            case Outside(Items() as root, "", _, x), Outside(other, "", _, y) if root == other:
                return self.out.let(f"{x} == {y}")
            case Number(kind), Number(other) if kind is other and issubclass(kind, Enum | bool):
                self.out.counts_bools |= kind is bool
                return self.equal(a, b)
        raise Unsupported(f"`is` cannot tell {describe(a)} from {describe(b)}")

    def _look_up(self, at: ast.AST, table: dict[Any, Any], key: Value) -> Value:
        """A key that is added later is looked up by Python."""
        if not 0 < len(table) <= _LONGEST_TABLE:
            raise Unsupported(f"a dict must have from 1 to {_LONGEST_TABLE} keys")
        variables, found = self.findings.variables, FALSE
        for each in table:
            is_it = self.out.let(self.equal(key, literal(each)))
            found = self.out.let(either(found, is_it))
            cell = Variable((id(table), each), "()", partial(table.__getitem__, each))
            with self.out.block(f"if {is_it}"):
                variables.assign(
                    self.out, (self.scope, at), self.findings.objects.variable(self.out, cell)
                )
        self.out.require(found)
        return variables.read(self.out, (self.scope, at))

    def _load(self, name: str) -> Value:
        code, findings, key = self.function.__code__, self.findings, (self.scope, name)
        if name in code.co_varnames or name in code.co_cellvars:
            if key not in findings.variables:
                raise Unsupported(f"{name} is used before it has a value")
            if name not in self.bound:
                findings.maybe_unbound.add(key)
                if (*key, bool) in findings.variables:
                    self.out.require(self.truth(findings.variables.read(self.out, (*key, bool))))
            return findings.variables.read(self.out, key)
        module = self.function.__globals__
        if name in code.co_freevars:
            cell = self.function.__closure__[code.co_freevars.index(name)]  # type: ignore[index]
            variable = Variable.of(cell, ".cell_contents")
        elif name not in module and hasattr(builtins, name):
            return Static(getattr(builtins, name))
        else:
            variable = Variable.of(module, f"[{name!r}]")
        try:
            return findings.objects.variable(self.out, variable)
        except (KeyError, ValueError):
            raise Unsupported(f"{name} must be defined before the system is added") from None

    def _values(self, nodes: list[ast.expr]) -> tuple[Value, ...]:
        values: list[Value] = []
        for node in nodes:
            if not isinstance(node, ast.Starred):
                values.append(self.value(node))
            elif isinstance(group := self.value(node.value), Group):
                values += group.items
            else:
                raise Unsupported(f"only a tuple can be unpacked, not {describe(group)}")
        return tuple(values)

    def _unary(self, operator: ast.unaryop, operand: Value) -> Value:
        self.out.counts_bools |= isinstance(operand, Number) and operand.kind is bool
        if isinstance(operator, ast.USub):
            return self.arithmetic.negative(operand)
        if isinstance(operator, ast.Invert):
            return self.arithmetic.binary("^", operand, literal(-1))
        return self.arithmetic.binary("*", operand, literal(1))

    def _short_circuit(
        self, at: object, operator: ast.boolop, operands: Sequence[Callable[[], Value]]
    ) -> Value:
        first, *others = operands
        value = first()
        if not others:
            return value
        goes_on = self.truth(value)
        goes_on = goes_on if isinstance(operator, ast.And) else negation(goes_on)
        rest = partial(self._short_circuit, (at, len(others)), operator, others)
        return self.choose(at, goes_on, rest, lambda: value)

    def _chain(self, node: ast.Compare, left: Value, index: int) -> Value:
        operator, other = node.ops[index], node.comparators[index]
        is_listed = isinstance(operator, ast.In | ast.NotIn) and isinstance(
            other, ast.Set | ast.List
        )
        right = Group(self._values(other.elts)) if is_listed else self.value(other)  # type: ignore[attr-defined]
        result = Number(bool, self.out.let(self._compare(operator, left, right)))
        if index + 1 == len(node.ops):
            return result
        rest = partial(self._chain, node, right, index + 1)
        return self.choose((node, index), result.code, rest, lambda: result)

    def _compare(self, operator: ast.cmpop, left: Value, right: Value) -> str:
        if isinstance(operator, ast.Eq | ast.NotEq):
            result = self.equal(left, right)
        elif isinstance(operator, ast.Is | ast.IsNot):
            result = self.same(left, right)
        elif not isinstance(operator, ast.In | ast.NotIn):
            return self.arithmetic.order(OPERATORS[type(operator)], left, right)
        else:
            self.out.require(self.equal(left, left))  # Python finds a NaN by its identity
            result = reduce(
                either, (self.equal(left, item) for item in self.items(right).items), FALSE
            )
        return (
            negation(result) if isinstance(operator, ast.NotEq | ast.IsNot | ast.NotIn) else result
        )

    def _call(self, node: ast.Call) -> Value:
        callee = self.value(node.func)
        if not isinstance(callee, Static) or any(each.arg is None for each in node.keywords):
            raise Unsupported(f"`{ast.unparse(node.func)}` cannot be called like this in a kernel")
        function, arguments = callee.value, list(self._values(node.args))
        named = {str(each.arg): self.value(each.value) for each in node.keywords}
        if isinstance(function, _Method):
            function, arguments = function.function, [function.owner, *arguments]
        return self._invoke(node, function, arguments, named)

    def _invoke(
        self, at: ast.AST, function: Any, arguments: list[Value], named: dict[str, Value]
    ) -> Value:
        if function is None:
            self.out.require(FALSE)
            return NONE
        if function is bool and len(arguments) == 1:
            return Number(bool, self.truth(arguments[0]))
        if isinstance(function, FunctionType) and not self.library.has(function):
            return self.inline(at, function, *arguments, **named)
        if named:
            raise Unsupported(f"{describe(Static(function))} takes no keywords in a kernel")
        return self.library.call(function, arguments)
