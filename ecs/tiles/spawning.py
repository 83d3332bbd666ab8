"""Turns a map's objects into entities."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeAlias

import numpy as np

from ecs._util.checks import check_runs_when_called
from ecs._util.text import did_you_mean
from ecs.stock.bodies.components import Solid
from ecs.tiles.errors import TileMapError
from ecs.tiles.layers import ObjectLayer
from ecs.tiles.map_object import MapObject
from ecs.tiles.object_sprites import ObjectSprites
from ecs.tiles.prefab_fields import values_by_component, with_values
from ecs.tiles.tile_map import TileMap
from ecs.tiles.tiles import Tiles
from ecs.world import Prefab, World
from ecs.world.fields import NO_ENTITY
from ecs.world.id_annotations import id_layouts
from ecs.world.position import Position

SpawnFunction: TypeAlias = Callable[[World, MapObject], int | None]
Spawner: TypeAlias = Prefab | SpawnFunction | None


class Population:
    """Which of a map's objects are spawned, and how. One with no class goes by its name."""

    def __init__(self, tile_map: TileMap, spawn: Mapping[str, Spawner]) -> None:
        _check(tile_map, spawn)
        self.map, boxes = tile_map, tile_map.core.solids.boxes
        self._sprites = ObjectSprites(tile_map.core)
        self._spawners: dict[MapObject, tuple[Prefab | SpawnFunction, ObjectLayer]] = {}
        for layer in tile_map.core.file.layers:
            if isinstance(layer, ObjectLayer):
                for placed in layer.objects:
                    key = placed.class_name or placed.name
                    if spawner := spawn.get(key, self._box if placed in boxes else None):
                        self._spawners[placed] = spawner, layer

    def spawn(self, world: World, tiles: Tiles, without: Container[int] = ()) -> None:
        """`without` has the ids of objects to leave out. Each keeps the entity that it had."""
        state, ids = tiles.core, sorted(each.id for each in self._spawners)
        had = dict(zip(state.object_ids.tolist(), state.entities.tolist(), strict=True))
        entities = [had.get(each, NO_ENTITY) if each in without else NO_ENTITY for each in ids]
        state.object_ids, state.entities = np.array(ids, np.int64), np.array(entities, np.int64)
        links: list[tuple[MapObject, type, str, MapObject]] = []
        for placed in _referred_to_first(self._spawners):
            if placed.id in without:
                continue
            spawner, layer = self._spawners[placed]
            entity: object = None
            if isinstance(spawner, Prefab):
                with self._blaming(placed):
                    entity = self._from_prefab(world, spawner, placed, layer, links)
            else:
                try:
                    entity = spawner(world, placed)
                except Exception as error:
                    error.add_note(f"while spawning {placed} of {self.map.name}")
                    raise
            if isinstance(entity, int | np.integer):
                state.entities[state.object_ids.searchsorted(placed.id)] = entity
        for placed, kind, field, target in links:  # only now, since two may refer to each other
            with self._blaming(placed):
                entity, values = tiles.entity(placed), {field: tiles.entity(target)}
                world.add(entity, with_values(world, world.get(entity, kind), values))

    def _box(self, world: World, placed: MapObject) -> int:
        x, y, w, h, one_way = self.map.core.solids.boxes[placed]
        return world.spawn(Position(x, y), Solid(w, h, one_way=one_way))

    def _from_prefab(
        self,
        world: World,
        prefab: Prefab,
        placed: MapObject,
        layer: ObjectLayer,
        links: list[tuple[MapObject, type, str, MapObject]],
    ) -> int:
        components: dict[type, object] = {Position: Position(placed.x, placed.y)}
        if placed.tile:
            look = self._sprites.components(world, prefab, placed, placed.tile, layer)
            components |= {type(each): each for each in look}
        for kind, values in values_by_component(prefab, placed).items():
            for field, value in list(values.items()):
                if id_layouts(kind).get(field) is True and isinstance(value, MapObject):
                    values[field] = NO_ENTITY
                    links.append((placed, kind, field, value))
            template: Any = components.get(kind, prefab.try_get(kind))
            components[kind] = with_values(world, template, values)
        return prefab.spawn(world, *components.values())

    @contextmanager
    def _blaming(self, placed: MapObject) -> Iterator[None]:
        try:
            yield
        except (TypeError, ValueError, KeyError) as error:
            raise TileMapError(f"{self.map.name}: {placed}: {error.args[0]}") from None


def _check(tile_map: TileMap, spawn: Mapping[str, Spawner]) -> None:
    for name, spawner in spawn.items():
        if not (spawner is None or isinstance(spawner, Prefab) or callable(spawner)):
            raise TypeError(
                f"spawn[{name!r}] must be a Prefab, a function or None, not {spawner!r}"
            )
        if callable(spawner):
            check_runs_when_called(spawner)
    unknown = {o.class_name: o for o in tile_map.objects if o.class_name not in spawn}
    unknown.pop("", None)
    if unknown:
        lines = [
            f"{name!r}, of {each}{did_you_mean(name, spawn)}" for name, each in unknown.items()
        ]
        raise TileMapError(
            f"{tile_map.name} has objects of classes that are not in `spawn`. Give each class a "
            "prefab, a function, or None to leave it out:\n  " + "\n  ".join(lines)
        )


def _referred_to_first(objects: Mapping[MapObject, object]) -> Iterator[MapObject]:
    """In order, but each after those that its properties refer to, short of a cycle."""
    met = set[MapObject]()
    waiting = [(each, False) for each in reversed(list(objects))]
    while waiting:
        placed, is_ready = waiting.pop()
        if is_ready:
            yield placed
        elif placed in objects and placed not in met:
            met.add(placed)
            waiting.append((placed, True))
            waiting += [(each, False) for each in _references(placed.properties.values())]


def _references(values: Iterable[object]) -> Iterator[MapObject]:
    for value in values:
        if isinstance(value, MapObject):
            yield value
        elif isinstance(value, dict | list):
            yield from _references(value.values() if isinstance(value, dict) else value)
