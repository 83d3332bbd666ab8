"""`TileMapPlugin`, and the system that draws a scene's map."""

from collections.abc import Mapping, Sequence

from ecs.app import Plugin, Scene, System, Tick
from ecs.schedule import Phase
from ecs.stock.camera import CameraBounds
from ecs.tiles.spawning import Population, Spawner
from ecs.tiles.state import TilesState
from ecs.tiles.tile_map import TileMap
from ecs.tiles.tiles import Tiles
from ecs.time import Clock

# After the game's own systems, which may move the camera.
_DRAWING = -500


class TileMapPlugin(Plugin):
    """Draws a map, spawns its objects, and adds the `Tiles` and `SolidGrid` resources.

    `spawn` says what each class of object becomes: a `Prefab`, a function of the world and the
    `MapObject` that returns the entity, or None for nothing. Any other class is an error.
    If the scene has no `CameraBounds`, they become the map's edges. Given a list of maps, it
    starts on the first, and `change_map` goes to the others.

    Example:
        ```python
        from ecs import Position, Prefab, Scene, Velocity
        from ecs.tiles import TileMap, TileMapPlugin, Tiles

        spawn = {"hero": Prefab("hero", (Velocity(),)), "coin": None, "lift": None}
        scene = Scene()
        scene.add_plugin(TileMapPlugin(TileMap.load("level.tmx"), spawn))
        hero = scene.world.resource(Tiles).entity("start")
        assert scene.world.get(hero, Position).x == 40
        ```
    """

    def __init__(
        self, tile_map: TileMap | Sequence[TileMap], spawn: Mapping[str, Spawner] | None = None
    ) -> None:
        maps = tile_map if isinstance(tile_map, list | tuple) and tile_map else [tile_map]
        self.populations: dict[str, Population] = {}
        for each in maps:
            if not isinstance(each, TileMap):
                raise TypeError(f"expected a map from TileMap.load(path), not {each!r}")
            if each.name in self.populations:
                raise ValueError(f"two maps are named {each.name!r}, and a save goes by the name")
            self.populations[each.name] = Population(each, spawn or {})
        self._spawned = frozenset(spawn or ())

    def build(self, scene: Scene) -> None:
        world = scene.world
        if world.try_resource(Tiles):
            raise ValueError("a scene has one map at a time. Give one TileMapPlugin a list of them")
        scene.add_system(DrawTiles(self._spawned), priority=_DRAWING)
        for each in self.populations.values():
            world.catalog(TileMap).add(each.map)  # so that snapshots and saves hold only its name
        first = next(iter(self.populations.values()))
        tiles = world.add_resource(Tiles(TilesState(first.map)))
        world.add_resource(tiles.core.grid)
        world.add_resource(world.try_resource(CameraBounds) or tiles.core.bounds)
        first.spawn(world, tiles)

    def on_restore(self, scene: Scene) -> None:
        tiles = scene.world.try_resource(Tiles)
        if tiles and tiles.core.edition != tiles.map.core.edition:
            state, world = tiles.core, scene.world
            old = state.grid, state.bounds
            state.adapt()
            for before, now in zip(old, (state.grid, state.bounds), strict=True):
                if world.try_resource(type(before)) is before:  # and not the game's own
                    world.add_resource(now)


class DrawTiles(System):
    """Draws the map as it is now. Its animations run on the scene's sim time."""

    clock = Clock.SIM
    phase = Phase.RENDER

    def __init__(self, spawned: frozenset[str]) -> None:
        self._spawned = spawned

    def process(self, tick: Tick) -> None:
        if tiles := tick.world.try_resource(Tiles):
            painter = tiles.map.core.painter
            painter.draw_background(tick.canvas)
            scenery = painter.scenery(self._spawned)
            painter.draw(tick.canvas, tick.time.elapsed, tiles.core.changes.codes, scenery)
