"""Mods: folders of TOML, images, sounds and optional Python that add to a game."""

from ecs._util.text import did_you_mean, printable
from ecs.mods.action import Action
from ecs.mods.content import Content, load
from ecs.mods.crash_blame import blame
from ecs.mods.data.explain import Explained, Source
from ecs.mods.disk.discovery import discover
from ecs.mods.disk.manifest import ModInfo, manifest_schema
from ecs.mods.hot_reload.reloading import without_mod
from ecs.mods.hot_reload.watcher import Watcher
from ecs.mods.mod import Mod
from ecs.mods.options import ModOptions
from ecs.mods.problems import Problem
from ecs.mods.screen import ModsPage, ModsScreen
from ecs.mods.smoke import smoke_test
from ecs.mods.systems import leave_out, run_only_if

__all__ = [
    "Action",
    "Content",
    "Explained",
    "Mod",
    "ModInfo",
    "ModOptions",
    "ModsPage",
    "ModsScreen",
    "Problem",
    "Source",
    "Watcher",
    "blame",
    "did_you_mean",
    "discover",
    "leave_out",
    "load",
    "manifest_schema",
    "printable",
    "run_only_if",
    "smoke_test",
    "without_mod",
]
