"""A mod that is new to a save sets itself up in the saved world, as it would in a new one."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from ecs.installed import ModSetup
from ecs.scene import Scene
from ecs.world.digest import is_presentation

_SCENE_WIRING = "add_system", "remove_system", "on_command", "on_console", "on_leave"
_WORLD_WIRING = "on_add", "on_remove"


@contextmanager
def joining(scene: Scene, listed: Collection[str]) -> Iterator[None]:
    """Around a load. The mods that are not `listed` then join, or else the scene is put back."""
    setups = [setup for mod, setup in scene._installed.setups.items() if mod not in listed]
    if not setups:
        yield
        return
    before, resources = scene.snapshot(), dict(scene.world._resources)
    yield
    try:
        _set_up_again(scene, setups)
    except Exception:
        scene.restore(before)
        for kind in filter(is_presentation, list(scene.world._resources)):
            del scene.world._resources[kind]
        scene.world._resources.update({k: v for k, v in resources.items() if is_presentation(k)})
        raise


def _set_up_again(scene: Scene, setups: list[ModSetup]) -> None:
    world = scene.world
    cosmetic = {kind: held for kind, held in world._resources.items() if is_presentation(held)}
    for setup in setups:
        for kind in setup.resources:
            world._resources.pop(kind, None)
        for kind, name in setup.items:  # which it will make again
            world.catalog(kind)._allow_namesake(world.catalog(kind)[name])
    try:
        with _ignoring(scene, _SCENE_WIRING), _ignoring(world, _WORLD_WIRING):
            for setup in setups:
                setup.run(scene)
    finally:
        world._resources.update(cosmetic)


@contextmanager
def _ignoring(owner: object, methods: tuple[str, ...]) -> Iterator[None]:
    """Systems, handlers and hooks outlast a load, so the first run's must not be doubled."""
    vars(owner).update(dict.fromkeys(methods, lambda *_, **__: None))
    try:
        yield
    finally:
        for method in methods:
            del vars(owner)[method]
