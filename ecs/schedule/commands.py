"""Decisions by a player or a bot, which change simulation state between steps."""

from collections import deque
from dataclasses import dataclass, field

from ecs._util.stored_names import stored_as


@stored_as("ecs.commands.Commands")
@dataclass(slots=True)
class Commands:
    """A resource: what waits to be applied, and the record of what was, after which step."""

    waiting: deque[object] = field(default_factory=deque, compare=False)
    log: list[tuple[int, object]] = field(default_factory=list, compare=False)
