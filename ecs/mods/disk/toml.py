"""Turns the bytes of a TOML file into tables."""

import re
import tomllib
import unicodedata
from typing import Any

from ecs.mods.disk import limits
from ecs.mods.disk.files import nfc
from ecs.mods.problems import ModError, quoted

# tomllib takes quadratic time over one long dotted key, so that is refused unparsed.
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_LONG_KEY = re.compile(
    rf"(?:^|[{{,])[ \t\[]*+(?:{_KEY_PART}[ \t]*+\.[ \t]*+){{{limits.TOML_DEPTH}}}", re.MULTILINE
)
_TOO_DEEP = f"is over the limit of {limits.TOML_DEPTH} nested tables and lists"


def parse_toml(file: str, data: bytes) -> dict[str, Any]:
    try:
        text = data.decode("utf-8-sig")
        if _LONG_KEY.search(text):
            raise ModError(_TOO_DEEP, file=file)
        tables: dict[str, Any] = _normalised(tomllib.loads(text), 0, file)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ModError(f"is not UTF-8 (at line {line}); save it as UTF-8", file=file) from None
    except ValueError as error:
        raise ModError(f"is not valid TOML: {error}{_context(text, error)}", file=file) from None
    except RecursionError:
        raise ModError(_TOO_DEEP, file=file) from None
    return tables


def _context(text: str, error: ValueError) -> str:
    """The line that tomllib stopped at, and a hint if the bad character is hard to see."""
    place = re.search(r"line (\d+), column (\d+)\)$", str(error))
    if not place:
        return ""
    line = text.replace("\r\n", "\n").split("\n")[int(place[1]) - 1]
    advice = _advice(line[int(place[2]) - 1 :][:1])
    return f", in {quoted(line.strip())}{advice and '; '}{advice}"


def _advice(char: str) -> str:
    if char == "\r":
        return "save it with LF or CRLF line endings"
    if char.isascii():
        return ""
    category = unicodedata.category(char)
    if category[0] in "LM":
        return 'a name with accents or in another script needs "quotes"'
    if category in ("Pi", "Pf"):
        return "write straight quotes"
    if category == "Zs":
        return "write a plain space"
    name = f"U+{ord(char):04X} {unicodedata.name(char, '')}".strip()
    return f"{name} is allowed only in quotes and comments"


def _normalised(value: Any, depth: int, file: str) -> Any:
    """With keys in NFC. Values are left as written, since they may be text for players."""
    if depth > limits.TOML_DEPTH:
        raise ModError(_TOO_DEEP, file=file)
    if isinstance(value, list):
        return [_normalised(item, depth + 1, file) for item in value]
    if not isinstance(value, dict):
        return value
    table = {}
    for key, item in value.items():
        if (name := nfc(key)) in table:
            raise ModError(
                "is written twice, with its accents encoded two ways", file=file, key=key
            )
        table[name] = _normalised(item, depth + 1, file)
    return table
