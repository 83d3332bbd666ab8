"""The arguments of one `esper.process`, shared out among a frame's steps."""

from numbers import Real
from typing import Any, TypeAlias

from ecs._util.assets import pygame_base
from ecs.app.processor import Call, call_for
from ecs.schedule.entry import Processor

Arguments: TypeAlias = dict[Any, Any]
"""By position or by name."""


class ProcessArguments:
    """A processor gets them as esper would pass them, but with its own delta time.

    If none but the delta time is positional, it gets only those that it asks for.
    """

    def __init__(self) -> None:
        self.per_second = 1  # or 1000, for a game that counts in milliseconds
        self._given: Arguments = {}
        self._positions = 0
        self._dt_key: int | str | None = None
        self._unseen_events: Arguments = {}
        self._calls: dict[tuple[object, ...], Call] = {}

    def offer(self, args: tuple[Any, ...], kwargs: dict[str, Any], *, is_paused: bool) -> Any:
        """Take a frame's arguments, and return its delta time or None."""
        if len(args) == 1 and _is_number(args[0]) and "dt" not in kwargs:
            kwargs, args = {"dt": args[0], **kwargs}, ()
        if type(dt := kwargs.get("dt")) is int and dt > 1 and self.per_second == 1:
            raise ValueError(
                f"a frame took {dt} seconds; for milliseconds, use EsperGame(milliseconds=True)"
            )
        self._dt_key = "dt" if "dt" in kwargs else self._position_of_dt(args)
        given: Arguments = {**dict(enumerate(args)), **kwargs}
        if "events" in given:
            given["events"] = list(given["events"])
        for key, value in given.items():
            # A click on a pause menu must not reach the game once it resumes.
            if not is_paused and (key == "events" or _are_pygame_events(value)):
                self._unseen_events.setdefault(key, []).extend(value)
        self._given, self._positions = given, len(args)
        return given.get(self._dt_key) if args else given.pop("dt", None)

    def for_step(self) -> Arguments:
        """With the events that no earlier step has had."""
        unseen, self._unseen_events = self._unseen_events, {}
        return {
            key: unseen.get(key, [] if key == "events" or _are_pygame_events(value) else value)
            for key, value in self._given.items()
        }

    def call(self, processor: Processor, seconds: float, given: Arguments | None = None) -> None:
        """With the frame's own arguments, unless those of a step are `given`."""
        dt, given = seconds * self.per_second, self._given if given is None else given
        if self._positions:
            rest = {key: dt if key == self._dt_key else value for key, value in given.items()}
            args = [rest.pop(position) for position in range(self._positions)]
            processor.process(*args, **rest)
            return
        key = getattr(processor.process, "__func__", processor.process), *given
        if key not in self._calls:
            self._calls[key] = call_for(processor, given)
        self._calls[key](processor, dt, given)

    def _position_of_dt(self, args: tuple[Any, ...]) -> int | None:
        kinds = (float,) if self.per_second == 1 else (float, int)
        found = [
            position
            for position, value in enumerate(args)
            if isinstance(value, kinds) and _is_number(value)
        ]
        if len(found) > 1:
            raise TypeError(
                f"any of {len(found)} numbers could be the delta time; pass the arguments by "
                "name, as in frame(dt=dt, speed=speed)"
            )
        return found[0] if found else None


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _are_pygame_events(value: object) -> bool:
    return isinstance(value, list) and bool(value and pygame_base(type(value[0]), "Event"))
