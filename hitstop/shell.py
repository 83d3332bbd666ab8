"""Commands that are printed for the user to paste, quoted for this platform's shell."""

import re
import shlex
import sys
from pathlib import Path

_PLAIN = re.compile(r"[\w.:\\/-]+")
# What PowerShell still reads between double quotes. It takes curly quotes for straight ones.
_SPECIAL = re.compile("[$`\u201c\u201d\u201e]")


def quoted(word: str | Path) -> str:
    """For sh, or on Windows for both PowerShell and cmd. Where those two differ, for PowerShell."""
    word = str(word)
    if sys.platform != "win32":
        return shlex.quote(word)
    if _PLAIN.fullmatch(word):
        return word
    return '"' + _SPECIAL.sub(r"`\g<0>", word).replace('"', '""') + '"'


def hitstop_command(*arguments: str | Path) -> str:
    """It names this very program, since `hitstop` is not on the path after a `uv run`."""
    program = quoted(sys.executable)
    if program.startswith('"'):  # PowerShell would take it for a string, and not run it
        program = f'{program[1:4]}"{program[4:]}'  # so the quote goes after `C:\`
    module = [] if getattr(sys, "frozen", False) else ["-m", "hitstop"]
    return " ".join([program, *module, *map(quoted, arguments)])
