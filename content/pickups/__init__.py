"""Chests, boxes and stars."""

from components.pickups import Pickup
from ecs import System
from ecs.mods import Mod

SYSTEMS: dict[str, tuple[System, ...]] = {}


def setup(mod: Mod) -> None:
    mod.component(Pickup)
