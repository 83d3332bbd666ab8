"""A sandbox command is first made into a plan, which checks it and changes nothing.

That lets the console say at once what is wrong with one, though it is carried out later.
"""

import unicodedata
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from components.sandbox import Reply
from components.screens import RunPhase
from ecs import Tick, World
from ecs.mods import did_you_mean
from systems.screens import phase_of

Command = TypeVar("Command")

# Far below where positions lose precision or the spatial grid runs out of cells.
FARTHEST = 1_000_000


class BadArgumentError(ValueError):
    """A name or a value is wrong."""


class WrongStateError(RuntimeError):
    """The command does not fit the run as it stands."""


class Plan(NamedTuple):
    """`text` says what `act` does. It returns the entities that it made, if any."""

    text: str
    act: Callable[[Tick], Iterable[int] | None]


def execute(planner: Callable[[World, Command], Plan], tick: Tick, command: Command) -> None:
    try:
        plan = planner(tick.world, command)
    except BadArgumentError as error:
        tick.send(Reply(command, "mistaken", str(error)))
    except WrongStateError as error:
        tick.send(Reply(command, "untimely", str(error)))
    else:
        tick.send(Reply(command, "done", plan.text, tuple(plan.act(tick) or ())))


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}{'' if text.endswith('?') else '.'}"


def short_name(name: str) -> str:
    """A name without its kind."""
    return name.split(".", 1)[-1]


def resolve_name(name: str, known: Iterable[str], what: str) -> str:
    """The entry of `known` that `name` refers to, with or without its kind."""
    known, name = list(known), unicodedata.normalize("NFC", name)
    meant = [name] if name in known else [each for each in known if short_name(each) == name]
    if len(meant) == 1:
        return meant[0]
    if meant:
        raise BadArgumentError(f"{name!r} could be {' or '.join(meant)}; say which")
    names = list(dict.fromkeys(map(short_name, known)))
    hint = did_you_mean(name.lower(), [*names, *known]) or f"; there are {', '.join(names)}"
    raise BadArgumentError(f"no {what} is named {name!r}{hint if known else ''}")


def check_range(name: str, value: float, least: float, most: float) -> None:
    if not least <= value <= most:
        raise BadArgumentError(f"{name} must be from {least:,} to {most:,}, not {value:,}")


def check_place(x: float, y: float) -> None:
    check_range("x", x, -FARTHEST, FARTHEST)
    check_range("y", y, -FARTHEST, FARTHEST)


def check_in_flight(world: World) -> None:
    if (phase := phase_of(world)) >= RunPhase.DEAD:
        raise WrongStateError("the ship is down; respawn it first")
    if phase > RunPhase.LEVELUP:
        raise WrongStateError("the sector is ending")
