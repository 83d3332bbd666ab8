"""Collects the lines of a kernel."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from ecs.per_entity.compiler.values import FALSE, TRUE


class Writer:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.counts_bools = False
        """Whether a bool is used in a way that differs for numpy's, as in `(x > 0) - (x < 0)`."""
        self._names = (f"t{number}" for number in count())
        self._settled: set[str] = set()  # the variables that are assigned only once
        self._depth = 0

    def line(self, text: str) -> None:
        self.lines.append("    " * self._depth + text)

    def let(self, code: str) -> str:
        """A new variable that holds `code` as it is now."""
        if code in (TRUE, FALSE) or code in self._settled:
            return code
        name = self.new_name()
        self.line(f"{name} = {code}")
        self._settled.add(name)
        return name

    def new_name(self) -> str:
        return next(self._names)

    def require(self, condition: str) -> None:
        """Leave this entity to Python unless `condition` holds."""
        if condition != TRUE:
            self.line(f"ok &= {condition}")

    @contextmanager
    def block(self, header: str) -> Iterator[None]:
        self.line(f"{header}:")
        self._depth += 1
        start = len(self.lines)
        yield
        if len(self.lines) == start:
            self.line("pass")
        self._depth -= 1


# These use `&` and `|`, since `and` and `or` would make branches, which are slow to compile.


def both(a: str, b: str) -> str:
    return FALSE if FALSE in (a, b) else b if a == TRUE else a if b == TRUE else f"({a}) & ({b})"


def either(a: str, b: str) -> str:
    return TRUE if TRUE in (a, b) else b if a == FALSE else a if b == FALSE else f"({a}) | ({b})"


def negation(a: str) -> str:
    return {TRUE: FALSE, FALSE: TRUE}.get(a, f"(not ({a}))")
