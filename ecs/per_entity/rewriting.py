"""Rewrites a function to use columns: `at.x` becomes `at_x[row]`.

Any other use of a component, such as passing it to a helper, is left alone and gets the live
object. Both read the same memory, so they can be mixed.
"""

import ast
from collections.abc import Iterable
from copy import deepcopy
from itertools import count
from types import FunctionType
from typing import Any

from ecs.per_entity.parameters import Parameter, Role
from ecs.per_entity.purity import after_changes
from ecs.world.component import fields_of
from ecs.world.fields import Field

PREFIX = "ecs__"
ROW = PREFIX + "row"
_VALUE = PREFIX + "value"
_RANGES = {float: " and 0.0 <= {} < 1e999", int: " and -2**63 <= {} < 2**63"}
SCOPES = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda, ast.GeneratorExp


def can_be_rewritten(tree: ast.FunctionDef) -> bool:
    """False if the body would mean something else once it is nested in another function."""
    body = [node for statement in tree.body for node in ast.walk(statement)]
    names = {getattr(node, "id", None) for node in body}
    spelt = [getattr(node, "id", None) or getattr(node, "attr", "") for node in body]
    is_mangled = any(name.startswith("__") and not name.endswith("__") for name in spelt)
    return not is_mangled and names.isdisjoint([tree.name, "locals", "vars", "eval", "exec"])


class Rewriter(ast.NodeTransformer):
    """`body` is the result. The other attributes say what the names in it stand for."""

    def __init__(
        self, tree: ast.FunctionDef, parameters: Iterable[Parameter], impure: FunctionType | None
    ) -> None:
        """`impure` is the function, unless it is known to make no structural change."""
        self.columns: dict[str, tuple[type, int]] = {}
        self.catalogs: dict[str, type] = {}
        self.presences: dict[str, type] = {}
        self.constants: dict[str, Any] = {}
        self._numbers = count()
        self.rebound = rebound = _names_bound_in(tree.body)
        self._components = {
            each.name: each
            for each in parameters
            if each.role is Role.COMPONENT and each.name not in rebound
        }
        module = ast.Module(deepcopy(tree.body), [])
        self._left_alone = after_changes(module.body, impure) if impure else set()
        self.body: list[ast.stmt] = self.visit(module).body
        self.names = {node.id for node in ast.walk(module) if isinstance(node, ast.Name)} | rebound
        """Every name that the body still uses."""

    def visit(self, node: ast.AST) -> Any:
        # What may run after the loop has moved on cannot use its row.
        if isinstance(node, SCOPES) or node in self._left_alone:
            return node
        return super().visit(node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        found = self._field(node)
        if not found or not isinstance(node.ctx, ast.Load):
            return self.generic_visit(node)
        column, field = found
        cell = f"{column}[{ROW}]"
        if field.is_ref:
            self.catalogs[f"{column}__items"] = field.kind
            cell = f"{column}__items[{cell}]"
        elif field.is_enum:
            self.constants[f"{column}__members"] = {int(each): each for each in field.kind}
            cell = f"{column}__members[{cell}]"
        return _expression(cell, node)

    def visit_Assign(self, node: ast.Assign) -> list[Any]:
        match node.targets:
            case [target] if self._is_stored_directly(target):
                return self._store(target, self.visit(node.value))
            case [ast.Tuple(targets)] if not any(isinstance(e, ast.Starred) for e in targets):
                names = [f"{_VALUE}{next(self._numbers)}" for _ in targets]
                unpacked = ", ".join(names) + ","
            case [_, _, *_] as targets:
                unpacked = f"{_VALUE}{next(self._numbers)}"
                names = [unpacked] * len(targets)
            case _:
                targets = []
        if not any(map(self._is_stored_directly, targets)):
            return [self.generic_visit(node)]
        statements = [_assignment(unpacked, self.visit(node.value), node)]
        for target, name in zip(targets, names, strict=True):
            single = ast.Assign([target], _expression(name, target))
            statements += self.visit(ast.copy_location(single, target))
        return statements

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        if not self._is_stored_directly(node.target):
            return self.generic_visit(node)
        old = self.visit(_expression(ast.unparse(node.target), node.target))
        new = ast.copy_location(ast.BinOp(old, node.op, self.visit(node.value)), node)
        return self._store(node.target, new)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        match node:
            case ast.Compare(left, [ast.Is() | ast.IsNot() as op], [ast.Constant(None)]):
                if presence := self._presence(left):
                    return _expression("not " * isinstance(op, ast.Is) + presence, node)
        return self.generic_visit(node)

    def visit_If(self, node: ast.If | ast.IfExp) -> ast.AST:
        if node.test not in self._left_alone:
            node.test = self._as_test(node.test)
        return self.generic_visit(node)

    visit_IfExp = visit_If

    def _as_test(self, node: ast.expr) -> ast.expr:
        """In `if sprite:`, only the component's presence matters."""
        if isinstance(node, ast.BoolOp):
            node.values = list(map(self._as_test, node.values))
        elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            node.operand = self._as_test(node.operand)
        elif (presence := self._presence(node)) and is_always_true(self.presences[presence]):
            return _expression(presence, node)
        return node

    def _presence(self, node: ast.expr) -> str:
        if not (isinstance(node, ast.Name) and node.id in self._components):
            return ""
        name = f"{PREFIX}has__{node.id}"
        self.presences[name] = self._components[node.id].kind
        return name

    def _field(self, node: ast.expr) -> tuple[str, Field] | None:
        match node:
            case ast.Attribute(ast.Name(name), attribute) if name in self._components:
                kind = self._components[name].kind
                for index, field in enumerate(fields_of(kind)):
                    if field.name == attribute:
                        column = f"{PREFIX}{name}__{index}"
                        self.columns[column] = kind, index
                        return column, field
        return None

    def _is_stored_directly(self, target: ast.expr) -> bool:
        found = self._field(target)
        return found is not None and not found[1].is_ref

    def _store(self, target: ast.expr, value: ast.expr) -> list[ast.stmt]:
        """The usual value is stored at once, and any other goes through the field's own check."""
        column, field = self._field(target)  # type: ignore[misc]
        self.constants[f"{column}__check"] = field.check
        cell, name = f"{column}[{ROW}]", value.id if isinstance(value, ast.Name) else _VALUE
        first = [] if name != _VALUE else [_assignment(name, value, target)]
        checked = f"{column}__check({name})"
        if field.kind is float and not field.non_negative:  # the memoryview takes only numbers
            text = f"try: {cell} = {name}\nexcept {PREFIX}errors: {cell} = {checked}"
            self.constants[f"{PREFIX}errors"] = TypeError, ValueError
        else:
            self.constants |= {f"{PREFIX}type": type, f"{column}__kind": field.kind}
            usual = f"{PREFIX}type({name}) is {column}__kind" + _RANGES.get(field.kind, "").format(
                name
            )
            text = f"{cell} = {name} if {usual} else {checked}"
        return [*first, located(text, target)]


def is_always_true(kind: type) -> bool:
    return not (hasattr(kind, "__bool__") or hasattr(kind, "__len__"))


def located(text: str, place: ast.AST) -> Any:
    """One statement, all of which a traceback shows at `place`."""
    [statement] = ast.parse(text).body
    for node in ast.walk(statement):
        ast.copy_location(node, place)
    return statement


def _expression(text: str, place: ast.AST) -> ast.expr:
    return located(text, place).value  # type: ignore[no-any-return]


def _assignment(target: str, value: ast.expr, place: ast.AST) -> ast.stmt:
    statement = located(f"{target} = ...", place)
    statement.value = value
    return statement  # type: ignore[no-any-return]


def _names_bound_in(body: list[ast.stmt]) -> set[str]:
    bound = set()
    for node in (node for statement in body for node in ast.walk(statement)):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            bound.add(node.id)
        elif isinstance(node, ast.Nonlocal):
            bound.update(node.names)
        else:  # a definition, an import, an `except` or a pattern
            bound.update(
                filter(None, (getattr(node, key, "") for key in ("name", "asname", "rest")))
            )
    return bound
