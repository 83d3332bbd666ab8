"""A mod that is new to a save sets itself up in the saved world, as it would in a new one."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import partial

from ecs._util.presentation import is_presentation
from ecs.app import Plugin, Scene
from ecs.app.setup import ModSetup

_SCENE_WIRING = "add_system", "remove_system", "on_command", "on_console", "on_leave"
_WORLD_WIRING = "on_add", "on_remove"


@contextmanager
def joining(scene: Scene, listed: Collection[str]) -> Iterator[None]:
    """Around a load. The mods that are not `listed` then join, or else the scene is put back."""
    setups = [setup for mod, setup in scene.core.setup.setups.items() if mod not in listed]
    if not setups:
        yield
        return
    before, resources = scene.snapshot(), dict(scene.world.core.resources)
    yield
    try:
        _set_up_again(scene, setups)
    except Exception:
        scene.restore(before)
        for kind in filter(is_presentation, list(scene.world.core.resources)):
            del scene.world.core.resources[kind]
        scene.world.core.resources.update(
            {k: v for k, v in resources.items() if is_presentation(k)}
        )
        raise


def _set_up_again(scene: Scene, setups: list[ModSetup]) -> None:
    world = scene.world
    cosmetic = {kind: held for kind, held in world.core.resources.items() if is_presentation(held)}
    for setup in setups:
        for kind in setup.resources:
            world.core.resources.pop(kind, None)
        for kind, name in setup.items:  # which it will make again
            catalog = world.core.storage.catalogs[kind]
            catalog.allow_namesake(catalog[name])
    # Systems, handlers and hooks outlast a load, so the first run's must not be doubled.
    wiring: dict[str, Callable[..., object]] = dict.fromkeys(_SCENE_WIRING, _ignore)
    wiring["add_plugin"] = partial(_rebuild, scene)
    try:
        with _overridden(scene, wiring), _overridden(world, dict.fromkeys(_WORLD_WIRING, _ignore)):
            for setup in setups:
                setup.run(scene)
    finally:
        world.core.resources.update(cosmetic)


def _ignore(*_: object, **__: object) -> None:
    pass


def _rebuild(scene: Scene, plugin: Plugin) -> Plugin:
    plugin.build(scene)
    return plugin


@contextmanager
def _overridden(owner: object, methods: Mapping[str, Callable[..., object]]) -> Iterator[None]:
    vars(owner).update(methods)
    try:
        yield
    finally:
        for method in methods:
            del vars(owner)[method]
