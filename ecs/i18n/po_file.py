"""Reads a `.po` file, and leaves out whatever in it could go wrong in play."""

import gettext
import io
import itertools
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator
from string import Formatter
from typing import TYPE_CHECKING, TypeAlias

from ecs._util.messages import UNTRANSLATED, Messages, Plural

if TYPE_CHECKING:
    from babel.messages import Message

Report: TypeAlias = Callable[[int, str], object]
"""Is told the line and the cause of each fault."""

# Babel takes a text with a quote missing, and drops a letter of it.
_LINE = re.compile(
    r'#.*|(?:(msgctxt|msgid|msgid_plural|msgstr(?:\[\d\])?)\s*)?("(?:[^"\\]|\\.)*+")|'
)
# What may follow each keyword, or a comment. Babel would join an entry to the one before, or raise.
_STARTS = ("msgid", "msgctxt", "#")
_FOLLOWERS = {
    "#": _STARTS,
    "msgctxt": ("msgid",),
    "msgid": ("msgstr", "msgid_plural"),
    "msgid_plural": ("msgstr[n]",),
    "msgstr": _STARTS,
    "msgstr[n]": ("msgstr[n]", *_STARTS),
}
_PLURAL_FORMS = re.compile(r"^Plural-Forms:.*?\bplural *=([^;\n]*)", re.MULTILINE | re.IGNORECASE)
_MOST_FORMS = 10
_COUNTS_TRIED = range(200)
_FEW_COUNTS = 2  # French says 0 and 1 alike. Russian's form for 1 is also that for 21, 31 and so on


class _Unreadable(Exception):
    """Its arguments are a line and a cause."""


def read_po(code: str, data: bytes, report: Report) -> Messages:
    """The translations that are finished and sound. A file with broken syntax has none."""
    try:
        entries = _entries(data)
    except _Unreadable as error:
        report(error.args[0], f"{error.args[1]}; the file is left out")
        return UNTRANSLATED
    header = next((each for each in entries if not each.id), None)
    rule = _rule(code, header, report)
    uses = Counter(map(rule, _COUNTS_TRIED) if rule else ())
    texts: dict[tuple[str, str], str] = {}
    plurals: dict[tuple[str, str], Plural] = {}
    lines: dict[tuple[str, str], int] = {}
    for entry in entries:
        sources, forms = _forms(entry.id), _forms(entry.string or "")
        if not entry.id or entry.fuzzy or not any(forms):
            continue
        key, line = (entry.context or "", sources[0]), entry.lineno or 0
        if (first := lines.setdefault(key, line)) != line:
            report(line, f"{sources[0]!r:.80} is translated already, on line {first}")
        elif fault := next(_faults(sources, forms, uses), None):
            report(line, f"the translation of {sources[0]!r:.80} {fault}")
        elif len(sources) == 1:
            texts[key] = forms[0]
        elif rule:
            plurals[sources[0], sources[1]] = Plural(forms, rule)
            # A template has one entry for a text that `tr` and `ngettext` are both given.
            if not any(_faults(sources[:1], (singular := forms[rule(1)],), uses)):
                texts[key] = singular
    return Messages(texts, plurals)


def _faults(sources: tuple[str, ...], forms: tuple[str, ...], uses: Counter[int]) -> Iterator[str]:
    """`uses` has how many of the counts that were tried pick each form of a plural."""
    is_plural = len(sources) > 1
    for index, form in enumerate(forms):
        where = f" in msgstr[{index}]" * is_plural
        if form:
            is_exact = is_plural and 0 < uses[index] <= _FEW_COUNTS
            yield from _placeholder_faults(sources, form, where, is_exact=is_exact)
        elif uses[index]:
            yield f"has no text{where}, which the language needs"


def _placeholder_faults(
    sources: tuple[str, ...], form: str, where: str, *, is_exact: bool
) -> Iterator[str]:
    """A form for only a few counts may say the count in words, as "one life" does."""
    try:
        first, last = placeholders(sources[0]), placeholders(sources[-1])
    except ValueError:  # so it is a text that is never formatted
        return
    try:
        used = placeholders(form)
    except ValueError:
        yield f"has a {{ or a }} with no partner{where}"
        return
    known = first | last
    listed = f"its placeholders are {', '.join(known)}" if known else "it takes none"
    for written in used:
        if written not in known:
            yield f"has the placeholder {written:.40}{where}; {listed}"
    for written, name in last.items():
        may_go = is_exact and (name == "count" or name not in first.values())
        if name not in used.values() and not may_go:
            yield f"lacks the placeholder {written}{where}"


def placeholders(text: str) -> dict[str, str]:
    """The name of each, by how it is written, with its format. The nth `{}` is named `#n`."""
    found: dict[str, str] = {}
    unnamed = (f"#{nth}" for nth in itertools.count(1))
    for _, name, spec, conversion in Formatter().parse(text):
        if name is not None:
            name = name or next(unnamed)
            found[f"{{{name}{f'!{conversion}' if conversion else ''}{spec and f':{spec}'}}}"] = name
    return found


def _forms(text: str | tuple[str, ...] | list[str]) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text)


def _entries(data: bytes) -> "list[Message]":
    from babel.messages import Catalog
    from babel.messages.pofile import PoFileParser

    entries: list[Message] = []

    class Listing(Catalog):
        """A `Catalog` would read the header, for which it needs all of Babel's locale data."""

        num_plurals = _MOST_FORMS

        def __setitem__(self, id: object, message: "Message") -> None:
            entries.append(message)

    PoFileParser(Listing(), abort_invalid=True).parse(_lines(data))
    return entries


def _lines(data: bytes) -> list[str]:
    """Once they are known to be sound. Of the comments, only flags are kept."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise _Unreadable(line, "is not UTF-8; save it as UTF-8") from None
    lines = ["#"]  # by number, so the first is a spare
    last, last_number, flags_at = "#", 0, 0
    for number, written in enumerate(io.StringIO(f"{text}\n#", newline=None), 1):
        if not (match := _LINE.fullmatch(written := written.strip())):
            cause = r"should be a keyword and a text in straight quotes, with \" for a quote in it"
            raise _Unreadable(number, f"{written!r:.80} {cause}")
        if keyword := "#" if written.startswith("#") else re.sub(r"\d", "n", match[1] or ""):
            if keyword not in (allowed := _FOLLOWERS[last]):
                if "#" in allowed:
                    raise _Unreadable(number, f"this {keyword} does not follow its msgid")
                raise _Unreadable(last_number, f"this {last} lacks its {allowed[0]}")
            last, last_number = keyword, number
        elif written and last == "#":
            raise _Unreadable(number, "this text has no keyword before it")
        if written.startswith("#~"):  # an obsolete entry, which the flags above it belong to
            lines[flags_at] = "#"
        elif written.startswith("#,"):
            flags_at = number
        elif match[1]:
            flags_at, written = 0, f"{match[1]} {match[2]}"
        lines.append(written if written.startswith("#,") or keyword != "#" else "#")
    return lines[1:]


def _rule(code: str, header: "Message | None", report: Report) -> Callable[[int], int] | None:
    """The header's rule for plurals, or else the usual one of the language."""
    written = header and _PLURAL_FORMS.search(str(header.string))
    if not written or "EXPRESSION" in written[1]:  # as xgettext's templates have it
        return _usual_rule(code)
    try:
        rule = gettext.c2py(written[1])
        if all(0 <= rule(count) < _MOST_FORMS for count in _COUNTS_TRIED):
            return rule
        cause = "it picks a form that cannot exist"
    except (ValueError, ZeroDivisionError, SyntaxError) as error:
        cause = str(error)
    line = header.lineno if header else None
    report(line or 1, f"Plural-Forms is wrong, so plurals are left out: {cause}")
    return None


def _usual_rule(code: str) -> Callable[[int], int]:
    """Babel may give French and its kin a form for millions, which the template has no line for."""
    from babel.messages.plurals import DEFAULT_PLURAL, PLURALS

    _, text = PLURALS.get(code) or PLURALS.get(code.partition("_")[0], DEFAULT_PLURAL)
    rule = gettext.c2py(text)
    everyday = sorted(set(map(rule, _COUNTS_TRIED)))
    return lambda count: bisect_left(everyday, rule(count))
