"""What a manifest asks of the game and of other mods: their presence, absence and versions."""

from collections.abc import Collection, Iterator, Mapping

from ecs.mods.disk.files import MANIFEST
from ecs.mods.disk.manifest import ModInfo
from ecs.mods.disk.versions import is_within
from ecs.mods.load_order import requirements
from ecs.mods.problems import ModError, Problem, closest, quoted


def conflicts_of(info: ModInfo, others: Mapping[str, ModInfo]) -> list[ModInfo]:
    """A version that cannot be compared is taken to conflict."""
    named = (others[each] for each in info.conflicts if each in others and each != info.id)
    return [
        other
        for other in named
        if is_within(other.version, info.ranges.get(("conflicts", other.id), "")) is not False
    ]


def conflict_errors(ordered: list[ModInfo], base_id: str | None) -> dict[str, list[Problem]]:
    """The mod that declares a conflict gives way. If both do, the later one gives way."""
    remaining, errors = {info.id: info for info in ordered}, dict[str, list[Problem]]()
    for info in reversed(ordered):
        for other in conflicts_of(info, remaining):
            loser, winner = (other, info) if info.id == base_id else (info, other)
            cause = f"conflicts with mod {winner.id!r}; switch one of them off"
            errors.setdefault(loser.id, []).append(_error(loser, "conflicts", cause))
            remaining.pop(loser.id, None)
    return errors


def version_errors(
    info: ModInfo, others: Mapping[str, ModInfo], base_id: str | None
) -> Iterator[Problem]:
    wanted = [(key, mod, each) for (key, mod), each in info.ranges.items() if key != "conflicts"]
    for key, mod_id, versions in ("game_version", base_id or "", info.game_version), *wanted:
        if mod_id not in others:
            continue
        version = others[mod_id].version
        if not (fits := is_within(version, versions)):
            what = "the game" if mod_id == base_id else f"mod {mod_id!r}"
            why = ", which cannot be compared" if fits is None else ""
            yield _error(info, key, f"needs {what} {versions}, but it is {quoted(version)}{why}")


def requirement_errors(
    info: ModInfo, base_id: str | None, *, loaded: Collection[str], installed: Mapping[str, bool]
) -> Iterator[Problem]:
    """`installed` says of each id whether it is switched off."""
    for needed in requirements(info, base_id):
        if needed in loaded:
            continue
        if needed in installed:
            state, suggestion = "is switched off" if installed[needed] else "was skipped", ""
        else:
            state, suggestion = "is missing", closest(needed, set(installed) - {info.id})
        error = ModError(f"needs mod {needed!r}, which {state}", suggestion=suggestion)
        yield _error(info, "requires", str(error))


def _error(info: ModInfo, key: str, cause: str) -> Problem:
    return Problem("error", info.id, MANIFEST, key, cause)
