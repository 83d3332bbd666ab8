"""Turns a function's body into the body of a loop, since a call for each entity costs too much."""

import ast
from typing import Any

from ecs.per_entity.rewriting import PREFIX, SCOPES, located

_RESULT = PREFIX + "result"
_RETURNED = PREFIX + "returned"


def inlined(
    body: list[ast.stmt], own_names: list[str], then: str, place: ast.AST
) -> list[ast.stmt]:
    """`body`, with `own_names` unbound at its start. `then` runs if it returns something true."""
    lines: list[str] = []
    if stale := [name for name in own_names if not _is_set_before_use(name, body)]:
        lines += f"{' = '.join(stale)} = None", f"del {', '.join(stale)}"
    once, returns = located("while True: break", place), _Returns()
    once.body[:0] = body
    returns.generic_visit(once)
    if not returns.count:
        return [*(located(line, place) for line in lines), *body]
    lines += [f"{_RESULT} = None"] + [f"{_RETURNED} = False"] * returns.has_flag
    return [
        *(located(line, place) for line in lines),
        once,
        located(f"if {_RESULT}: {then}", place),
    ]


def _is_set_before_use(name: str, body: list[ast.stmt]) -> bool:
    """Whether a turn plainly cannot see the value that the last one left."""
    match [statement for statement in body if _mentions(statement, name)]:
        case []:
            return True
        case [ast.Assign(targets, value), *_]:
            parts = [part for each in targets for part in getattr(each, "elts", [each])]
            return not _mentions(value, name) and any(getattr(p, "id", "") == name for p in parts)
        case [ast.If(test, first, second)]:
            return not _mentions(test, name) and all(
                _is_set_before_use(name, each) for each in (first, second)
            )
    return False


def _mentions(node: ast.AST, name: str) -> bool:
    return any(isinstance(part, ast.Name) and part.id == name for part in ast.walk(node))


class _Returns(ast.NodeTransformer):
    """Makes each `return` a `break`, with a flag that takes it out through any inner loops."""

    def __init__(self) -> None:
        self.has_flag = False
        self._loops = self.count = 0

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.For | ast.While):
            return self._loop(node)
        return node if isinstance(node, SCOPES) else super().visit(node)

    def visit_Return(self, node: ast.Return) -> list[ast.stmt]:
        result = located(f"{_RESULT} = None", node)
        result.value = node.value or result.value
        self.count += 1
        self.has_flag |= bool(self._loops)
        lines = [f"{_RETURNED} = True", "break"] if self._loops else ["break"]
        return [result, *(located(line, node) for line in lines)]

    def _loop(self, node: ast.For | ast.While) -> list[ast.stmt]:
        before, otherwise, node.orelse = self.count, ast.Module(node.orelse, []), []
        self._loops += 1
        self.generic_visit(node)
        self._loops -= 1
        leave = [located(f"if {_RETURNED}: break", node)] * (self.count > before)
        self.generic_visit(otherwise)  # a `break` there belongs to the loop outside
        node.orelse = otherwise.body
        return [node, *leave]
