"""The versions that saves and replays carry, and the renames that lead from each to the next."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, TypeAlias, TypeVar

from msgspec import Meta

T = TypeVar("T")

Renames: TypeAlias = Mapping[str, str | None]
"""The new name of each class, `Class.field`, definition or system; None for what is dropped."""
Versions: TypeAlias = dict[str, Annotated[int, Meta(ge=1)]]
"""By owner: `ENGINE`, `GAME` or a mod's id. A version is one more than its migrations."""

ENGINE, GAME = "ecs", ""
# Every game's files name the engine's classes, so moving or changing one adds a migration here.
ENGINE_MIGRATIONS: Sequence[Renames] = ()


class NewerError(Exception):
    """The message goes on from a file's name."""


class Migrations:
    """Those of the engine, a game and its mods, which apply in that order."""

    def __init__(self, game: Sequence[Renames], mods: Mapping[str, Sequence[Renames]]) -> None:
        self._by_owner = {ENGINE: ENGINE_MIGRATIONS, GAME: game, **mods}
        self.latest: Versions = {owner: len(each) + 1 for owner, each in self._by_owner.items()}

    def since(self, stored: Versions) -> list[Renames]:
        """What a file of these versions has not had. It holds nothing of a mod that it lacks."""
        stored = self.latest | {ENGINE: 1, GAME: 1} | stored
        for owner, latest in self.latest.items():
            if stored[owner] > latest:
                whose = "the game" if owner in (ENGINE, GAME) else f"the mod {owner!r}"
                raise NewerError(f"is from a newer version of {whose}")
        return [each for owner, own in self._by_owner.items() for each in own[stored[owner] - 1 :]]


def renamed_keys(named: Mapping[str, T], renames: Renames, prefix: str = "") -> dict[str, T]:
    """Those that are renamed to None are dropped."""
    pairs = ((renames.get(prefix + name, name), each) for name, each in named.items())
    return {name: each for name, each in pairs if name is not None}


def renamed_text(data: Any, renames: Renames) -> Any:
    """JSON-like data may hold a definition's name as text. One with no dot could be any word."""
    if isinstance(data, dict):
        return {renamed_text(k, renames): renamed_text(v, renames) for k, v in data.items()}
    if isinstance(data, list):
        return [renamed_text(each, renames) for each in data]
    return (renames.get(data) or data) if isinstance(data, str) and "." in data else data
