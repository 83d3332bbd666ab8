"""The game's data. The fields of a `Component` live in numpy columns."""

from dataclasses import dataclass

from ecs import Component


class Player(Component):
    speed: float = 380.0


class Rock(Component):
    pass


class Gem(Component):
    worth: int = 1


@dataclass
class Score:
    """A resource: the world has one."""

    points: int = 0
    lives: int = 3
