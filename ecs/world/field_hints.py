"""Reads the annotations of a component class, whether or not they were postponed."""

import inspect
import re
from types import FrameType
from typing import Any, ClassVar, get_origin

_CLASS_VAR = re.compile(r"(\w+\.)?ClassVar\b")


def field_hints(kind: type, definer: FrameType) -> dict[str, Any]:
    """The type of each field, with names looked up where `definer` ran the class statement."""
    hints = {}
    for name, hint in inspect.get_annotations(kind).items():
        # Twice, for a quoted annotation that is postponed too. A ClassVar may name what does
        # not exist yet, such as its own class.
        for _ in range(2):
            if isinstance(hint, str) and not _CLASS_VAR.match(hint):
                hint = _evaluate(kind, name, hint, definer)
        if not _is_class_var(hint):
            hints[name] = hint
    return hints


def _evaluate(kind: type, name: str, text: str, definer: FrameType) -> Any:
    try:
        return eval(text, definer.f_globals, {**definer.f_locals, **vars(kind)})
    except NameError as error:
        raise NameError(
            f"{kind.__name__}.{name} is {text!r}, but {error}; a Component needs its fields' "
            "types at run time, so define or import that above the class"
        ) from None


def _is_class_var(hint: Any) -> bool:
    if isinstance(hint, str):
        return bool(_CLASS_VAR.match(hint))
    return ClassVar in (hint, get_origin(hint))
