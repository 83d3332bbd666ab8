"""Finds the mod that an exception came from."""

from ecs._util.text import describe
from ecs.mods.content import Content
from ecs.mods.problems import Problem, traceback_lines


def blame(content: Content, error: BaseException) -> Problem | None:
    """The last line of a mod that `error` passed through, or else the mod whose system raised it.

    The base game is never blamed.
    """
    loader = content.core
    suspects = [mod.package for mod in loader.added]
    owners = {
        str(package.info.path.absolute() / file): (package.info.id, file)
        for package in suspects
        for file in package.files
    }
    for path, line in reversed(traceback_lines(error)):
        if path in owners:
            return Problem("error", *owners[path], f"line {line}", describe(error))
    for package in suspects:
        ending = f" of mod {package.info.id!r}"
        if any(note.endswith(ending) for note in getattr(error, "__notes__", ())):
            return Problem("error", package.info.id, "", "", describe(error))
    return None
