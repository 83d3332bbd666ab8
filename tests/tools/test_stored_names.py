"""All that a save, a replay or a digest can name must keep its name when its code moves."""

import importlib
import pkgutil
from collections import Counter

import pytest

from components.run_definition import RunDefinition
from ecs import App, Component
from ecs._util.stored_names import code_path, stored_name
from hitstop.game import new_sandbox
from hitstop.stress import stress_scene
from tools.stored_names import storable

PACKAGES = ("ecs", "components", "systems", "content", "hitstop")


def components_anywhere():
    for package in map(importlib.import_module, PACKAGES):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if not module.name.startswith(
                ("hitstop.__main__", "hitstop.templates", "ecs._pyinstaller")
            ):
                for each in vars(importlib.import_module(module.name)).values():
                    if isinstance(each, type) and issubclass(each, Component):
                        yield each


def resources_and_components_of(scene):
    app = App()
    app.push(scene)
    app.step_once()
    return {*scene.world.core.resources, *scene.world.core.storage.kinds}


@pytest.fixture(scope="module")
def stored(stillfire):
    scenes = new_sandbox(stillfire, RunDefinition()), stress_scene(stillfire, 1, 1)
    found = storable().union(components_anywhere(), *map(resources_and_components_of, scenes))
    return found - {Component}


def test_each_has_a_stored_name_of_its_own(stored):
    assert sorted(code_path(each) for each in stored if "__stored_as__" not in vars(each)) == []


def test_no_two_share_a_stored_name(stored):
    assert [name for name, count in Counter(map(stored_name, stored)).items() if count > 1] == []
