"""Translates the statements of a function, and copies in those of each helper that it calls."""

import ast
import inspect
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from types import FunctionType

from ecs.per_entity.compiler.columns import field_named
from ecs.per_entity.compiler.expressions import Expressions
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
from ecs.per_entity.compiler.writer import both, either, negation
from ecs.per_entity.source import definition_of, module_text

_MOST_TURNS = 1 << 24  # a loop that is longer goes to Python, which Ctrl+C can stop
_RETURNED = "return"  # no variable has this name


class NoSource(Exception):
    """A function's source cannot be read."""


class Statements(Expressions):
    _returned: str  # the flag that takes a `return` out through its loops
    _loops = 0
    _is_wrapped = False

    def run(self, arguments: dict[str, Value]) -> Value:
        """What the function returns. For the system itself, only whether that is true."""
        if not (tree := definition_of(self.function)):
            raise NoSource
        for name in self.function.__code__.co_varnames:
            self.mark_bound(name, False)
        for name, value in arguments.items():
            self.bind(name, value)
        body = tree.body
        if not isinstance(body[-1], ast.Return):
            body = [*body, ast.copy_location(ast.Return(None), body[-1])]
        self._is_wrapped = any(map(_returns, body[:-1]))
        if self._is_wrapped:  # an early `return` becomes a `break`
            self._returned = self.out.new_name()
            self.out.line(f"{self._returned} = False")
            with self.out.block("while True"):
                self._block(body)
                self.out.line("break")
        else:
            self._block(body)
        key, variables = (self.scope, _RETURNED), self.findings.variables
        return variables.read(self.out, key) if key in variables else NONE

    def inline(self, at: ast.AST, function: FunctionType, /, *args: Value, **named: Value) -> Value:
        name, code = function.__name__, function.__code__
        if function is self.function or function in self.scope:
            raise Unsupported(f"{name} is recursive")
        if code.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS) or name == "<lambda>":
            raise Unsupported(f"{name} must be a plain `def`, with no *args or **kwargs")
        signature = inspect.signature(function, follow_wrapped=False)
        try:
            given = signature.bind(*args, **named).arguments
        except TypeError as error:
            raise Unsupported(f"{name}: {error}") from None
        arguments = {
            each.name: given[each.name] if each.name in given else literal(each.default)
            for each in signature.parameters.values()
        }
        scope = (*self.scope, self.function, at)
        return Statements(function, scope, self.findings, self.out).run(arguments)

    def _block(self, body: Sequence[ast.stmt]) -> None:
        for node in body:
            try:
                self._statement(node)
            except Unsupported as error:
                text = module_text(self.function).split("\n")[node.lineno - 1].strip()
                place = f"{self.function.__code__.co_filename}, line {node.lineno}: {text}"
                error.places.setdefault(self.function, place)
                raise
            if isinstance(node, ast.Return | ast.Raise | ast.Break | ast.Continue):
                break

    def _statement(self, node: ast.stmt) -> None:
        out = self.out
        match node:
            case ast.Pass() | ast.Expr(ast.Constant()) | ast.AnnAssign(value=None):
                pass
            case ast.Expr(value):
                self.value(value)
            case ast.Assign(targets, value):
                result = self.value(value)
                for target in targets:
                    self._assign(target, result)
            case ast.AnnAssign(target, _, ast.expr() as value):
                self._assign(target, self.value(value))
            case ast.AugAssign(ast.Attribute(owner, name) as target, operator, value):
                old = self.attribute(target, holder := self.value(owner), name)
                self._set(target, holder, self.operate(operator, old, self.value(value)))
            case ast.AugAssign(target, operator, value):
                self._assign(target, self.operate(operator, self.value(target), self.value(value)))
            case ast.If(test, body, otherwise):
                self._if(self.test(test), body, otherwise)
            case ast.Match(subject, cases):
                self._match(self.value(subject), cases)
            case ast.While(test, body, []):
                with self._loop("while True", node):
                    out.line(f"if {negation(self.test(test))}: break")
                    self._block(body)
            case ast.For(orelse=[]):
                self._for(node)
            case ast.Break() | ast.Continue():
                out.line(ast.unparse(node))
            case ast.Return(value):
                self._return(value)
            case ast.Assert(test):
                out.require(self.test(test))
            case ast.Raise():
                out.require(FALSE)
            case _:
                raise Unsupported("a kernel has no such statement")

    def _assign(self, target: ast.expr, value: Value) -> None:
        match target:
            case ast.Name(name):
                self.bind(name, value)
            case ast.Attribute(owner):
                self._set(target, self.value(owner), value)
            case ast.Tuple(targets) | ast.List(targets):
                if not isinstance(value, Group) or len(value.items) != len(targets):
                    raise Unsupported(f"{describe(value)} cannot be unpacked into {len(targets)}")
                for pair in zip(targets, value.items, strict=True):
                    self._assign(*pair)
            case _:
                raise Unsupported(f"`{ast.unparse(target)}` cannot be assigned to in a kernel")

    def _set(self, target: ast.Attribute, owner: Value, value: Value) -> None:
        name = target.attr
        if isinstance(owner, Row) and (field := field_named(owner.parameter.kind, name)):
            self.findings.columns.write(self.out, owner.parameter, field, value)
        elif isinstance(owner, Outside):
            self.findings.objects.write(self.out, owner, name, value)
        elif owner == NONE:
            self.out.require(FALSE)
        else:
            raise Unsupported(f"{describe(owner)} has no column named {name!r}")

    def _if(self, condition: str, body: list[ast.stmt], otherwise: list[ast.stmt]) -> None:
        if condition in (TRUE, FALSE):
            self._block(body if condition == TRUE else otherwise)
            return
        with self._branch(f"if {condition}") as first:
            self._block(body)
        if otherwise:
            with self._branch("else") as second:
                self._block(otherwise)
            self.bound |= first & second

    def _match(self, subject: Value, cases: list[ast.match_case]) -> None:
        if not cases:
            return
        case, *others = cases
        condition = self._fits(subject, case.pattern)
        if guard := case.guard:
            branches = (lambda: Number(bool, self.test(guard))), (lambda: literal(False))
            condition = self.truth(self.choose(case, condition, *branches))
        with self._branch(f"if {condition}"):
            self._block(case.body)
        with self._branch("else"):
            self._match(subject, others)

    def _fits(self, subject: Value, pattern: ast.pattern) -> str:
        match pattern:
            case ast.MatchValue(value):
                return self.equal(subject, self.value(value))
            case ast.MatchSingleton(constant):
                return self.same(subject, literal(constant))
            case ast.MatchOr(patterns):
                return reduce(either, (self._fits(subject, each) for each in patterns))
            case ast.MatchSequence(patterns) if isinstance(subject, Group):
                if len(patterns) == len(subject.items):
                    return reduce(both, map(self._fits, subject.items, patterns), TRUE)
            case ast.MatchAs(None, name):
                if name:
                    self.bind(name, subject)
                return TRUE
        raise Unsupported(f"`case {ast.unparse(pattern)}` is not a value, a name or several values")

    def _for(self, node: ast.For) -> None:
        counter, items = self.out.new_name(), None
        match node.iter:
            case ast.Call(ast.Name() as name, bounds, []) if self.value(name) == Static(range):
                codes = [self.arithmetic.as_int(self.value(bound)) for bound in bounds]
            case _:
                listed = isinstance(node.iter, ast.List) and ast.Tuple(node.iter.elts)
                items = self.items(self.value(listed or node.iter))
                codes = [str(len(items.items))]
        for code in codes:
            self.out.require(f"abs(float64({code})) < {2.0**61}")
        if len(codes) == 3:
            self.out.require(f"{codes[2]} != 0")
            codes[2] = self.out.let(f"select(ok, {codes[2]}, 1)")
        with self._loop(f"for {counter} in range({', '.join(codes)})", node):
            index = Number(int, counter)
            self._assign(node.target, self.item(node, items, index) if items else index)
            self._block(node.body)

    def _return(self, node: ast.expr | None) -> None:
        key, variables = (self.scope, _RETURNED), self.findings.variables
        if not self.scope:
            variables.assign(self.out, key, Number(bool, self.test(node) if node else FALSE))
        elif node or not variables.holds_tuple(key):
            variables.assign(self.out, key, self.value(node) if node else NONE)
        else:  # the end of a helper whose `match` or `elif` covers every case
            self.out.require(FALSE)
        if self._loops:
            self.out.line(f"{self._returned} = True")
        if self._is_wrapped:
            self.out.line("break")

    @contextmanager
    def _branch(self, header: str) -> Iterator[set[str]]:
        before, self.bound = self.bound, set(self.bound)
        with self.out.block(header):
            yield self.bound
        self.bound = before

    @contextmanager
    def _loop(self, header: str, node: ast.stmt) -> Iterator[None]:
        turns = self.out.new_name()
        self.out.line(f"{turns} = 0")
        self._loops += 1
        with self._branch(header):
            self.out.line(f"{turns} += 1")
            self.out.require(f"{turns} < {_MOST_TURNS}")
            self.out.line("if not ok: break")
            yield
        self._loops -= 1
        if _returns(node):
            self.out.line(f"if {self._returned}: break")


def _returns(node: ast.AST) -> bool:
    return any(isinstance(part, ast.Return) for part in ast.walk(node))
