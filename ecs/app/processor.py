"""How to call a plain esper processor, whose `process` may have any signature."""

import inspect
from collections.abc import Callable, Collection, Mapping
from numbers import Number
from typing import Any, TypeAlias

from ecs._util.checks import check_runs_when_called
from ecs.schedule.entry import Processor, name_of

Call: TypeAlias = Callable[[Processor, float, Mapping[str, Any]], object]
"""Runs a processor with a delta time and the other arguments that are on offer, by name."""

_NAMES_OF_DT = ("dt", "delta", "delta_time", "deltatime", "delta_t", "time_delta")
_Parameter = inspect.Parameter


def call_for(processor: Processor, offered: Collection[str] = ()) -> Call:
    """Raises `TypeError` if it needs more than a delta time and the `offered` arguments."""
    check_runs_when_called(processor.process)
    signature = inspect.signature(processor.process)
    parameters = list(signature.parameters.values())
    takes_any = any(each.kind is _Parameter.VAR_KEYWORD for each in parameters)
    names = [name for name in offered if takes_any or name in signature.parameters]
    wants_dt = _dt_parameter([each for each in parameters if each.name not in offered])
    dt_names, positions = [], 0
    if wants_dt is None:
        dt_names = ["dt"] * takes_any
    elif wants_dt is parameters[0] and wants_dt.kind is not _Parameter.KEYWORD_ONLY:
        positions = 1
    else:
        dt_names = ["dt"] * takes_any if _is_variadic(wants_dt) else [wants_dt.name]
    try:
        signature.bind(*[0.0] * positions, **dict.fromkeys([*names, *dt_names]))
    except TypeError as error:
        raise TypeError(
            f"{name_of(processor)}.process{signature} can be given only "
            f"{', '.join(['dt', *offered])}: {error}"
        ) from None
    if not (names or dt_names):
        if positions:
            return lambda processor, dt, _: processor.process(dt)
        return lambda processor, dt, _: processor.process()
    return lambda processor, dt, given: processor.process(
        *[dt] * positions, **{name: given[name] for name in names}, **dict.fromkeys(dt_names, dt)
    )


def _dt_parameter(parameters: list[_Parameter]) -> _Parameter | None:
    """One that is named for it, or else the first, which `esper.process(dt)` would fill."""
    for each in parameters:
        if each.name.lower().strip("_") in _NAMES_OF_DT and not _is_variadic(each):
            return each
    positional = (each for each in parameters if each.kind <= _Parameter.VAR_POSITIONAL)
    first = next(positional, None)
    return first if first and _may_be_a_number(first.annotation) else None


def _is_variadic(parameter: _Parameter) -> bool:
    return parameter.kind in (_Parameter.VAR_POSITIONAL, _Parameter.VAR_KEYWORD)


def _may_be_a_number(annotation: object) -> bool:
    is_class = isinstance(annotation, type) and annotation not in (_Parameter.empty, Any, object)
    return not is_class or issubclass(annotation, Number)  # type: ignore[arg-type]
