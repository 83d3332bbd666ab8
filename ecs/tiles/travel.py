"""Going from one of a scene's maps to another."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import PurePath

import numpy as np

from ecs._util.stored_names import stored_as
from ecs._util.text import did_you_mean
from ecs.app import Scene
from ecs.stock.camera import CameraBounds, cut_camera
from ecs.stock.teleporting import teleport
from ecs.tiles.plugin import TileMapPlugin
from ecs.tiles.state import TilesState
from ecs.tiles.tiles import Tiles
from ecs.world import NO_ENTITY, World
from ecs.world.position import Position


@stored_as("ecs.tiles.Visited")
@dataclass(slots=True)
class _Visited:
    """A resource: each map that has been left, and the ids of the objects that are gone from it."""

    maps: dict[str, tuple[TilesState, list[int]]] = field(default_factory=dict)
    gone_here: list[int] = field(default_factory=list)


def change_map(
    scene: Scene, to: str | PurePath, *, keep: Iterable[int] = (), at: str | None = None
) -> None:
    """Go to another of the `TileMapPlugin`'s maps, by its file's name.

    Every entity with a `Position` despawns, but for those in `keep` and their descendants, which
    move to the object named `at`. A map that is entered again has its tiles as they were left,
    and spawns those of its objects that were still there.

    Example:
        ```python
        from ecs import Position, Prefab, Scene
        from ecs.tiles import TileMap, TileMapPlugin, Tiles, change_map

        maps = [TileMap.load("level.tmx"), TileMap.load("cave.tmx")]
        scene = Scene()
        scene.add_plugin(TileMapPlugin(maps, {"hero": Prefab("hero"), "coin": None, "lift": None}))
        hero = scene.world.resource(Tiles).entity("start")
        change_map(scene, "cave.tmx", keep=[hero], at="entrance")
        assert scene.world.get(hero, Position).x == 24
        ```
    """
    plugin = next((each for each in scene.plugins if isinstance(each, TileMapPlugin)), None)
    if plugin is None:
        raise ValueError("change_map needs a scene that has a TileMapPlugin")
    world, name, kept = scene.world, PurePath(to).name, list(keep)
    if name not in plugin.populations:
        hint = did_you_mean(name, plugin.populations)
        raise KeyError(f"{name!r} is not among the maps that TileMapPlugin was given{hint}")
    population = plugin.populations[name]
    arrival = None if at is None else population.map.object(at)
    if dead := [each for each in kept if not world.exists(each)]:
        raise KeyError(f"cannot keep entity {dead[0]}, which does not exist")

    visited = world.try_resource(_Visited) or world.add_resource(_Visited())
    old = world.resource(Tiles).core
    staying = {*kept, *world.core.hierarchy.descendants(kept)}
    visited.maps[old.map.name] = old, sorted({*visited.gone_here, *_gone(world, old, staying)})
    _clear(world, kept, staying)

    if name not in visited.maps:
        visited.maps[name] = TilesState(population.map), []
    state, visited.gone_here = visited.maps.pop(name)
    if state.edition != state.map.core.edition:
        state.adapt()
    tiles = world.add_resource(Tiles(state))
    world.add_resource(state.grid)
    if world.try_resource(CameraBounds) is old.bounds:  # and not the game's own
        world.add_resource(state.bounds)
    if arrival:
        placed = [e for e in kept if world.parent(e) is None and world.has(e, Position)]
        teleport(world, np.array(placed, np.int64), arrival.x, arrival.y)
    population.spawn(world, tiles, without=set(visited.gone_here))
    cut_camera(world)


def _gone(world: World, state: TilesState, staying: set[int]) -> list[int]:
    """The objects whose entities have despawned, or are leaving with the player."""
    spawned = zip(state.object_ids.tolist(), state.entities.tolist(), strict=True)
    return [
        placed
        for placed, entity in spawned
        if entity != NO_ENTITY and (entity in staying or not world.exists(entity))
    ]


def _clear(world: World, kept: list[int], staying: set[int]) -> None:
    for entity in kept:
        if world.parent(entity) not in (None, *staying):  # or it would despawn with its parent
            world.set_parent(entity, None)
    of_objects = world.resource(Tiles).core.entities
    here = np.union1d(world.gather(Position).entities, of_objects[of_objects != NO_ENTITY])
    world.despawn_batch(np.setdiff1d(here, list(staying)))
