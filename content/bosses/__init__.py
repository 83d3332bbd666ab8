"""Bosses and their arenas."""

from components.bosses import Boss
from ecs import System
from ecs.mods import Mod

SYSTEMS: dict[str, tuple[System, ...]] = {}


def setup(mod: Mod) -> None:
    mod.component(Boss)
