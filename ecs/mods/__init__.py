"""Mods: folders of TOML, images, sounds and optional Python that add to a game."""

from ecs.mods.action import Action
from ecs.mods.content import Content, load
from ecs.mods.culprit import blame
from ecs.mods.discovery import discover
from ecs.mods.explain import Explained, Source
from ecs.mods.manifest import ModInfo, manifest_schema
from ecs.mods.mod import Mod
from ecs.mods.problems import Problem
from ecs.mods.reloading import without_mod
from ecs.mods.smoke import smoke_test
from ecs.mods.watcher import Watcher

__all__ = [
    "Action",
    "Content",
    "Explained",
    "Mod",
    "ModInfo",
    "Problem",
    "Source",
    "Watcher",
    "blame",
    "discover",
    "load",
    "manifest_schema",
    "smoke_test",
    "without_mod",
]
