"""The wheel of fortune."""

from components.wheel import QueueWheel
from ecs import System
from ecs.mods import Mod

SYSTEMS: dict[str, tuple[System, ...]] = {}


def setup(mod: Mod) -> None:
    mod.action(QueueWheel)
