"""A function as a console command: its signature says what may be typed."""

import inspect
from collections.abc import Callable, Sequence
from inspect import Parameter
from itertools import chain, repeat
from types import SimpleNamespace
from typing import Any, get_type_hints

from ecs._util.checks import check_runs_when_called
from ecs._util.parsing import can_parse, parse

BUILT_IN = ("help", "pause", "resume", "speed")


class ConsoleCommand:
    def __init__(self, name: str, function: Callable[..., object]) -> None:
        if not isinstance(name, str) or name.split() != [name] or '"' in name:
            raise ValueError(f"a console command's name is one word, unlike {name!r}")
        check_runs_when_called(function)
        parameters = inspect.signature(function).parameters.values()
        positional = [each for each in parameters if each.kind <= Parameter.VAR_POSITIONAL]
        if not positional:
            raise TypeError(f"the function of {name!r} must take a tick first")
        for each in parameters:
            if each.kind is Parameter.KEYWORD_ONLY and each.default is Parameter.empty:
                raise TypeError(f"{name!r} needs the keyword {each.name!r}, which cannot be typed")
        self.name = name
        self.function = function
        self._written = getattr(function, "func", function)  # what a partial wraps
        self._parameters = positional[1:]
        self._hints = {each.name: self._hint(each) for each in self._parameters}

    @property
    def usage(self) -> str:
        return " ".join([self.name, *map(_usage, self._parameters)])

    @property
    def doc(self) -> str:
        return inspect.getdoc(self._written) or ""

    def arguments(self, words: Sequence[str]) -> list[Any]:
        single = [each for each in self._parameters if each.kind is not Parameter.VAR_POSITIONAL]
        rest = self._parameters[len(single) :]
        if len(words) < len(single) and single[len(words)].default is Parameter.empty:
            raise ValueError(f"{single[len(words)].name} is missing. Usage: {self.usage}")
        if len(words) > len(single) and not rest:
            raise ValueError(f"{words[len(single)]!r} is a word too many. Usage: {self.usage}")
        takers = chain(single, *map(repeat, rest))
        return [
            parse(taker.name, word, self._hints[taker.name])
            for word, taker in zip(words, takers, strict=False)
        ]

    def _hint(self, parameter: Parameter) -> Any:
        hint = parameter.annotation
        if hint is Parameter.empty:
            untold = parameter.default is Parameter.empty or parameter.default is None
            hint = str if untold else type(parameter.default)
        # Alone, since the tick's own annotation may name what is imported only for type checking.
        alone = SimpleNamespace(__annotations__={"hint": hint})
        names = getattr(inspect.unwrap(self._written), "__globals__", {})
        hint = get_type_hints(alone, names, include_extras=True)["hint"]
        if not can_parse(hint):
            raise TypeError(
                f"{parameter.name} of {self.name!r} is {hint!r}, but a console command takes "
                "str, int, float, bool, an Enum or a Literal, or a union of those"
            )
        return hint


def _usage(parameter: Parameter) -> str:
    word = parameter.name.upper()
    if parameter.kind is Parameter.VAR_POSITIONAL:
        return f"[{word}...]"
    return word if parameter.default is Parameter.empty else f"[{word}]"
