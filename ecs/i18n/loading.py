"""Makes languages of `.po` files, and of the fonts that are named after them."""

import logging
from collections.abc import Callable, Mapping
from functools import partial
from os import PathLike
from pathlib import Path, PurePosixPath

from ecs.draw.font import font_of
from ecs.i18n.language import Language, code_of, own_name
from ecs.i18n.po_file import read_po

logger = logging.getLogger(__name__)

FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".bdf")
SUFFIXES = (".po", *FONT_SUFFIXES)


def load_languages(folder: str | PathLike[str]) -> list[Language]:
    """Read a folder of files such as `de.po`, each with a font such as `de.ttf` if it needs one.

    A fault in a file is logged with its line, and the source text is then shown.

    Example:
        ```python
        from pathlib import Path
        from ecs.i18n import load_languages

        Path("locale").mkdir()
        Path("locale/de.po").write_text('msgid "Play"\\nmsgstr "Spielen"')
        assert [each.code for each in load_languages("locale")] == ["de"]
        ```
    """
    if not (root := Path(folder)).is_dir():
        raise FileNotFoundError(f"there is no folder {str(root)!r} of translations")
    found = (file for file in sorted(root.rglob("*")) if file.suffix.lower() in SUFFIXES)
    files = {file.relative_to(root).as_posix(): file.read_bytes() for file in found}

    def log(file: str, line: int, cause: str) -> None:
        logger.warning("%s%s: %s", root / file, f": line {line}" if line else "", cause)

    return read_languages(files, log)


def read_languages(
    files: Mapping[str, bytes], report: Callable[[str, int, str], object]
) -> list[Language]:
    """`report` is told the file, the line or 0, and the cause of each fault."""
    languages = []
    for file, data in files.items():
        if not file.lower().endswith(".po"):
            continue
        if code := _code_of(file):
            messages = read_po(code, data, partial(report, file))
            languages.append(Language(code, own_name(messages), messages=messages))
        else:
            report(file, 0, "is left out; name it by its language's code, as de.po or pt_BR.po")
    codes = {each.code for each in languages}
    for file, data in files.items():
        if file.lower().endswith(FONT_SUFFIXES) and (code := _code_of(file)) and code in codes:
            try:
                languages.append(Language(code, font=font_of({PurePosixPath(file): data})))
            except ValueError as error:
                report(file, 0, str(error))
    return languages


def _code_of(file: str) -> str | None:
    """Of `de.po`, or of `de/LC_MESSAGES/game.po` as gettext's own tools lay it out."""
    path = PurePosixPath(file)
    return code_of(path.parent.parent.name if path.parent.name == "LC_MESSAGES" else path.stem)
