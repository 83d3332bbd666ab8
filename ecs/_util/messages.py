"""gettext's functions, and the translations that they look in."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from numbers import Real
from string import Formatter
from typing import Any, NamedTuple


class Plural(NamedTuple):
    forms: tuple[str, ...]
    rule: Callable[[int], int]


@dataclass(frozen=True, eq=False)
class Messages:
    """`texts` are by context and source text, and `plurals` by both source forms."""

    texts: Mapping[tuple[str, str], str] = field(default_factory=dict)
    plurals: Mapping[tuple[str, str], Plural] = field(default_factory=dict)

    def __or__(self, later: "Messages") -> "Messages":
        return Messages({**self.texts, **later.texts}, {**self.plurals, **later.plurals})


UNTRANSLATED = Messages()
_active = UNTRANSLATED


def active() -> Messages:
    return _active


def activate(messages: Messages) -> Messages:
    """Returns those that were active."""
    global _active
    before, _active = _active, messages
    return before


@contextmanager
def using(messages: Messages) -> Iterator[None]:
    """Those that were active are so again afterwards, whatever was activated meanwhile."""
    before = activate(messages)
    try:
        yield
    finally:
        activate(before)


def gettext(text: str, /, **values: object) -> str:
    """A text in the player's language, with any `values` put in its `{placeholders}`.

    `tr` is its short name. In a fixed step it translates nothing, so that no state can depend on
    the language.

    Example:
        ```python
        from ecs.i18n import tr

        assert tr("Score: {score:,}", score=1200) == "Score: 1,200"
        ```
    """
    return _filled(_active.texts.get(("", text), text), values)


def pgettext(context: str, text: str, /, **values: object) -> str:
    """`gettext` for a text with two meanings, which the `context` tells apart for translators."""
    return _filled(_active.texts.get((context, text), text), values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """The form of a text that the language has for this `count`, which also fills `{count}`.

    Example:
        ```python
        from ecs.i18n import ngettext

        assert ngettext("{count} life left", "{count} lives left", 3) == "3 lives left"
        ```
    """
    text = singular if count == 1 else plural
    if entry := _active.plurals.get((singular, plural)):
        with suppress(IndexError, ZeroDivisionError):  # its rule was only tried on small counts
            text = entry.forms[entry.rule(abs(int(count)))] or text
    return _filled(text, {"count": count, **values})


def N_(text: str, /) -> str:
    """Mark a text for the template and return it as it is, to be translated where it is drawn."""
    return text


def number(value: float, spec: str = "", /) -> str:
    """`format(value, spec)`, with the language's decimal point, separator and percent sign."""
    text = format(value, spec)
    if _active is UNTRANSLATED:
        return text
    point, separator = pgettext("decimal point", "."), pgettext("thousands separator", ",")
    text = text.translate({ord("."): point, ord(","): separator})
    return pgettext("percentage", "{number}%", number=text[:-1]) if text.endswith("%") else text


class _Formatter(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        write = number if isinstance(value, Real) else format
        return write(value, format_spec)


_FORMATTER = _Formatter()


def _filled(text: str, values: Mapping[str, object]) -> str:
    if not values:
        return text
    if _active is UNTRANSLATED:
        return text.format_map(values)
    return _FORMATTER.vformat(text, (), values)
