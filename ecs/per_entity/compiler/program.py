"""Puts a translated function into a loop over rows, as the text of a kernel module."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import FunctionType
from typing import Any

from ecs.per_entity.compiler.expressions import Findings
from ecs.per_entity.compiler.statements import NoSource, Statements
from ecs.per_entity.compiler.values import Number, Outside, Row, Unsupported, Value
from ecs.per_entity.compiler.writer import Writer
from ecs.per_entity.inputs import Inputs, Resource
from ecs.per_entity.parameters import Parameter, Role
from ecs.world.component import fields_of

_MODULE = """\
import numpy as np
from numba import boolean, float32, float64, int32, int64, uint8
from numpy import inf, nan

import ecs.math.kernels
from ecs import math
from ecs.kernels import kernel
from ecs.per_entity.intrinsics import call_python, column_at, select


@kernel((int64[::1], float64[::1], float64, float64[::1], boolean, int64[::1], int64, int64))
def run(addresses, inputs, dt, dts, skips_stopped, chosen, start, stop):
    ids = column_at(addresses[0], int64)
    count, varies = chosen[0], len(dts) > 0
{before}
    for row in range(start, stop):
        if varies:
            dt = dts[np.uint64(row)]
            if skips_stopped & (dt == 0.0):
                continue
        ok = True
{body}
        if not ok:
            stop = row
            break
{after}
    chosen[0] = count
    return stop
"""


@dataclass(frozen=True, slots=True)
class Program:
    """A kernel, and what to call it with.

    Its `addresses` are those of the ids, of the `columns`, a flag for each of `optional`, and then
    those of the `functions`. It appends ids to `chosen`, whose first cell counts them, and returns
    the first row that it has not run.
    """

    source: str
    chooses: bool
    columns: list[tuple[type, int]]
    optional: list[type]
    functions: list[Callable[..., Any]]
    inputs: Inputs


def translate(
    function: Callable[..., Any], parameters: Sequence[Parameter], *, chooses: bool
) -> Program | None:
    """None if some source cannot be read. Raises a `TypeError` for what cannot be compiled."""
    if not isinstance(function, FunctionType) or hasattr(function, "__wrapped__"):
        raise TypeError(f"only a plain function, with no decorator, can be compiled: {function!r}")
    try:
        findings, body, result = _translate_until_settled(function, parameters)
        _check_aliases(findings)
    except NoSource:
        return None
    except Unsupported as error:
        places = "".join(f"\n  {place}" for place in error.places.values())
        raise TypeError(f"{function.__name__} cannot be compiled: {error}{places}") from None
    columns, objects, functions = findings.columns, findings.objects, findings.python_functions
    first = 1 + len(columns.used) + len(columns.optional)
    before = [*columns.addresses(1), *objects.loads(written=False)]
    before += [f"python{at} = addresses[{first + at}]" for at in range(len(functions))]
    loads = [*findings.variables.first_values(), *columns.loads(), *objects.loads(written=True)]
    after = [*columns.stores(), *objects.stores()]
    if chooses and isinstance(result, Number):
        after += [f"if {result.code}:", "    count += 1", "    chosen[count] = ids[row]"]
    source = _MODULE.format(
        before=_indented(before, 1),
        body=_indented(loads + body.lines, 2),
        after=_indented(after, 2),
    )
    changed = {each.kind for each, _ in columns.written}
    changed |= {each.root.kind for each in objects.written}  # type: ignore[union-attr]
    takes_numpy = not (body.counts_bools or operator.pow in functions)
    return Program(
        source,
        chooses,
        [(each.kind, fields_of(each.kind).index(field)) for each, field in columns.used],
        [each.kind for each in columns.optional],
        functions,
        Inputs(objects.inputs, objects.written, objects.assumed, changed, takes_numpy),
    )


def _translate_until_settled(
    function: FunctionType, parameters: Sequence[Parameter]
) -> tuple[Findings, Writer, Value]:
    findings, arguments = Findings(), {each.name: _argument(each) for each in parameters}
    while True:
        known = len(findings.columns.written), len(findings.maybe_unbound)
        findings.variables.widened, out = False, Writer()
        result = Statements(function, (), findings, out).run(arguments)
        is_known = known == (len(findings.columns.written), len(findings.maybe_unbound))
        if is_known and not findings.variables.widened:
            return findings, out, result


def _argument(parameter: Parameter) -> Value:
    match parameter.role:
        case Role.COMPONENT:
            return Row(parameter)
        case Role.RESOURCE:
            return Outside(Resource(parameter.kind), "", parameter.kind)
        case Role.DT:
            return Number(float, "dt")
        case Role.ENTITY:
            return Number(int, "ids[row]")
    raise Unsupported(f"{parameter.name} is a Tick; return True, and use the tick in `then=`")


def _check_aliases(findings: Findings) -> None:
    """An input is read once, so it must not be another name for something that is written."""
    routes = findings.objects.routes
    shared = [(each.kind, field.name) for each, field in findings.columns.written]
    shared = [key for key in shared if key in routes]
    written = [(each.root.kind, each.path[1:]) for each in findings.objects.written]  # type: ignore[union-attr]
    for kind, name in shared + [key for key in written if len(routes[key]) > 1]:
        raise Unsupported(
            f"it writes {kind.__name__}.{name}, and also reads that of a {kind.__name__} which "
            "may be the same one; copy the number to a resource first"
        )


def _indented(lines: list[str], depth: int) -> str:
    return "\n".join("    " * depth + line for line in lines)
