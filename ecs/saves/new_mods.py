"""A mod that is new to a save sets itself up in the saved world, as it would in a new one."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from functools import partial

from ecs._util.presentation import is_presentation
from ecs.app import Plugin, Scene
from ecs.app.setup import ModSetup
from ecs.snapshots.state import replace_state

_SCENE_WIRING = "add_system", "remove_system", "on_command", "on_console", "on_leave"
_WORLD_WIRING = "on_add", "on_remove"


@contextmanager
def undone_on_error(scene: Scene) -> Iterator[None]:
    """A mod's code can fail after the save has been applied."""
    core, before = scene.world.core, scene.snapshot()
    resources = {kind: held for kind, held in core.resources.items() if is_presentation(kind)}
    catalogs = {
        kind: (catalog, {name: copy(part) for name, part in vars(catalog).items()})
        for kind, catalog in core.storage.catalogs.items()
    }
    try:
        yield
    except Exception:
        core.storage.catalogs.clear()
        for kind, (catalog, parts) in catalogs.items():
            vars(catalog).update(parts)
            core.storage.catalogs[kind] = catalog
        replace_state(scene, before.core)
        for kind in filter(is_presentation, list(core.resources)):
            del core.resources[kind]
        core.resources.update(resources)
        raise


def join(scene: Scene, setups: list[ModSetup]) -> None:
    """Run each `on_scene` again, for the state that loading has just replaced."""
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
    with _overridden(scene, wiring), _overridden(world, dict.fromkeys(_WORLD_WIRING, _ignore)):
        for setup in setups:
            setup.run(scene)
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
