"""Runs a function for the rows of a table, in Python."""

import ast
from collections.abc import Callable, Iterable, Iterator, Sequence
from types import CodeType, FunctionType
from typing import Any

from ecs.per_entity.inlining import inlined
from ecs.per_entity.parameters import Parameter, Role, call
from ecs.per_entity.rewriting import PREFIX, ROW, Rewriter, can_be_rewritten, located
from ecs.per_entity.source import definition_of
from ecs.time.delta_time import Column
from ecs.world.core import WorldCore
from ecs.world.table import Table

# Every name that starts with "_" gets PREFIX, so that none can hide one of the function's own.
# Those are written as own0, own1 and so on until then. The factory supplies its free variables.
_LOOP = """\
def _factory({free}):
    def _loop(_self, _world, _table, _rows, _dts, _shared, _chosen, _check):
        _ids, _cells, _storage = _table.ids.data, _table.cells, _world.storage
        _touched, _objects = _world.touched, _world.entities
        [{constants}] = _self.constants
        {setup}
        for _row in _rows:
            if (_storage.backlog or _touched) and not _check(_world, _table, _ids[_row]):
                _self.visit(_world, _ids[_row], _dts[_row], _shared, _chosen)
                continue
            {arguments}
            pass  # the body goes here
"""
_CHOOSE = f"{PREFIX}_chosen.append({PREFIX}_ids[{ROW}])"


class PythonLoop:
    """`shared` has the arguments that are the same for all entities, by name."""

    def __init__(
        self,
        function: Callable[..., Any],
        parameters: Sequence[Parameter],
        without: Iterable[type],
        *,
        is_pure: bool,
    ) -> None:
        self._function, self._parameters, self._is_pure = function, parameters, is_pure
        components = [each for each in parameters if each.role is Role.COMPONENT]
        self._required = frozenset(each.kind for each in components if not each.is_optional)
        self._without = frozenset(without)
        self.constants: list[Any] = []
        # A decorator's parameters are not those of the body that it runs.
        tree = None if hasattr(function, "__wrapped__") else definition_of(function)
        self._loop = self._rewritten(tree) if tree and can_be_rewritten(tree) else None

    def run(
        self,
        world: WorldCore,
        table: Table,
        rows: Iterable[int],
        dt: Column,
        shared: dict[str, Any],
    ) -> list[int]:
        """Returns the ids for which the function was true."""
        chosen: list[int] = []
        dts = [dt] * table.count if isinstance(dt, float) else dt.data
        if self._loop:
            self._loop(self, world, table, rows, dts, shared, chosen, _is_still_in)
        else:
            for row in rows:
                self.visit(world, table.ids.item(row), dts[row], shared, chosen)
        return chosen

    def visit(
        self, world: WorldCore, entity: int, dt: float, shared: dict[str, Any], chosen: list[int]
    ) -> None:
        """Call the function itself on live objects, if the entity still matches."""
        world.sync()
        held = world.entities.get(entity)
        if held is None or not (held.keys() >= self._required and self._without.isdisjoint(held)):
            return
        own = {Role.DT: dt, Role.ENTITY: entity}
        values = [
            held.get(each.kind)
            if each.role is Role.COMPONENT
            else own.get(each.role, shared.get(each.name))
            for each in self._parameters
        ]
        if call(self._function, self._parameters, values):
            chosen.append(entity)

    def _rewritten(self, tree: ast.FunctionDef) -> Callable[..., None]:
        function: Any = self._function
        rewriter = Rewriter(tree, self._parameters, None if self._is_pure else function)
        code, setup = function.__code__, list(self._set_up(rewriter))
        used = [each for each in self._parameters if each.name in rewriter.names]
        own_names = [*code.co_freevars, *(each.name for each in used)]
        arguments: list[str] = []
        for at, each in enumerate(used, len(code.co_freevars)):
            is_settled = (
                each.role in (Role.RESOURCE, Role.TICK) and each.name not in rewriter.rebound
            )
            (setup if is_settled else arguments).append(f"own{at} = {self._argument(each)}")
        text = _LOOP.format(
            free=", ".join(f"own{at}" for at in range(len(code.co_freevars))),
            constants=", ".join(f"_k{at}" for at in range(len(self.constants))),
            setup="; ".join(setup),
            arguments="; ".join(arguments),
        )
        factory = located(text, tree)
        _rename(factory, own_names)
        factory.body[0].body[-1].body[-1:] = _turn(tree, rewriter.body, code, used)
        module = compile(ast.Module([factory], []), code.co_filename, "exec", dont_inherit=True)
        loop = _inner(_inner(module))
        cells = dict(zip(code.co_freevars, function.__closure__ or (), strict=True))
        closure = tuple(cells[name] for name in loop.co_freevars)
        return FunctionType(loop.replace(co_name=tree.name), function.__globals__, closure=closure)

    def _set_up(self, rewriter: Rewriter) -> Iterator[str]:
        """Statements that give the rewritten body's names their values, for one table."""
        for name, (kind, index) in rewriter.columns.items():
            key, absent = self._constant(kind), self._constant(_Absent(kind, index))
            yield f"{name} = _cells[{key}][{index}] if {key} in _cells else {absent}"
        for name, value in rewriter.constants.items():
            yield f"{name} = {self._constant(value)}"
        for name, kind in rewriter.catalogs.items():
            yield f"{name} = _storage.catalogs[{self._constant(kind)}].items"
        for name, kind in rewriter.presences.items():
            yield f"{name} = {self._constant(kind)} in _cells"

    def _argument(self, parameter: Parameter) -> str:
        if parameter.role is Role.COMPONENT:
            return f"_objects[_ids[_row]].get({self._constant(parameter.kind)})"
        own = {Role.DT: "_dts[_row]", Role.ENTITY: "_ids[_row]"}
        return own.get(parameter.role, f"_shared[{parameter.name!r}]")

    def _constant(self, value: object) -> str:
        self.constants.append(value)
        return f"_k{len(self.constants) - 1}"


class _Absent:
    """Stands for a column of an optional component that a table lacks."""

    def __init__(self, kind: Any, index: int) -> None:
        self._name = kind.__fields__[index].name

    def __getitem__(self, row: int) -> None:
        getattr(None, self._name)

    def __setitem__(self, row: int, value: object) -> None:
        setattr(None, self._name, value)


def _turn(
    tree: ast.FunctionDef, body: list[ast.stmt], code: CodeType, used: list[Parameter]
) -> list[ast.stmt]:
    """What runs for one entity, once its parameters have their values."""
    names = [each.name for each in used]
    if not code.co_cellvars:
        return inlined(
            body, [name for name in code.co_varnames if name not in names], _CHOOSE, tree
        )
    # What its closures capture must be that entity's own, which takes a real call.
    call = f"{tree.name}({', '.join(names)})"
    function = located(f"def {call}: ...", tree)
    function.body = body
    return [function, located(f"if {call}: {_CHOOSE}", tree)]


def _is_still_in(world: WorldCore, table: Table, entity: int) -> bool:
    """An earlier entity's turn may have despawned this one, or changed its components."""
    world.sync()
    storage = world.storage
    return storage.entity_index.holds(entity) and storage.archetype_of(entity) is table


def _rename(tree: ast.AST, own_names: list[str]) -> None:
    for node in ast.walk(tree):
        key = {ast.Name: "id", ast.arg: "arg", ast.FunctionDef: "name"}.get(type(node))
        if key and (name := getattr(node, key)).startswith("own"):
            setattr(node, key, own_names[int(name.removeprefix("own"))])
        elif key and name.startswith("_"):
            setattr(node, key, ROW if name == "_row" else PREFIX + name)


def _inner(code: CodeType) -> CodeType:
    return next(each for each in code.co_consts if isinstance(each, CodeType))
