"""Finds the code that may run after a call which could have changed the entity's components.

A component that has been removed or replaced no longer reads its row, so such code needs the live
object.
"""

import ast
import builtins
import math as standard_math
from enum import Enum
from types import FunctionType, ModuleType

from ecs import math
from ecs.per_entity.source import definition_of
from ecs.world import Component

_PURE = {
    *(abs, all, any, bool, divmod, enumerate, float, int, len, max, min, range, round, sum, zip),
    *(each for module in (math, standard_math) for each in vars(module).values() if callable(each)),
}


def after_changes(body: list[ast.stmt], function: FunctionType) -> set[ast.AST]:
    """Those statements, and the tests of those `if`s."""
    found: set[ast.AST] = set()

    def follow(block: list[ast.stmt], changed: bool) -> bool:
        for node in block:
            match node:
                case ast.If(test, first, second) if not changed:
                    if changed := not _is_pure(test, function):
                        found.add(test)
                    changed = follow(first, changed) | follow(second, changed)
                case ast.Expr(ast.Call() as call) if not changed and all(
                    _is_pure(part, function) for part in ast.iter_child_nodes(call)
                ):  # its arguments are read before it runs
                    changed = not _is_pure(call, function)
                case _:
                    if changed := changed or not _is_pure(node, function):
                        found.add(node)
            if isinstance(node, ast.Return | ast.Raise):
                return False
        return changed

    follow(body, False)
    return found


def _is_pure(node: ast.AST, function: FunctionType, callers: tuple[object, ...] = ()) -> bool:
    for call in (part for part in ast.walk(node) if isinstance(part, ast.Call)):
        callee = _named(call.func, function)
        if isinstance(callee, type) and issubclass(callee, Component | Enum):
            continue
        if any(callee is each for each in (*_PURE, *callers)):
            continue
        if not (isinstance(callee, FunctionType) and (tree := definition_of(callee))):
            return False
        if not all(_is_pure(each, callee, (*callers, callee)) for each in tree.body):
            return False
    return True


def _named(node: ast.expr, function: FunctionType) -> object:
    """The global that `node` names, if it does."""
    code = function.__code__
    match node:
        case ast.Name(name) if name not in (
            *code.co_varnames,
            *code.co_freevars,
            *code.co_cellvars,
        ):
            return function.__globals__.get(name, getattr(builtins, name, None))
        case ast.Attribute(owner, name) if isinstance(
            module := _named(owner, function), ModuleType
        ):
            return getattr(module, name, None)
    return None
