"""The inspector's selection: one entity of a scene, or the scene's resources."""

import weakref
from collections.abc import Callable
from typing import Any

from ecs.app import Scene
from ecs.devtools.inspector import editing
from ecs.devtools.inspector.field_tree import Node, Path, find
from ecs.devtools.inspector.labels import kinds_of
from ecs.schedule.commands import Commands
from ecs.schedule.events import Events
from ecs.schedule.randomness import RandomStreams
from ecs.stock import teleport
from ecs.time.totals import Totals
from ecs.world.position import Position

_HIDDEN_RESOURCES = Commands, Events, RandomStreams, Totals


class Selection:
    """An `entity` of None selects the resources. The scene is held weakly."""

    def __init__(self, scene: Scene, entity: int | None) -> None:
        self.entity = entity
        self.scene = weakref.ref(scene)

    def roots(self) -> list[Node]:
        """A node for each component or resource. There are none once the entity is gone."""
        if (scene := self.scene()) is None:
            return []
        world, entity = scene.world, self.entity
        if entity is not None:
            return [Node((kind,), world.get(entity, kind)) for kind in kinds_of(world, entity)]
        kinds = sorted(world.core.resources, key=lambda kind: kind.__name__)
        shown = (k for k in kinds if k not in _HIDDEN_RESOURCES and not k.__name__.startswith("_"))
        return [Node((kind,), world.resource(kind)) for kind in shown]

    def edit(self, path: Path, text: str) -> Callable[[], None]:
        """Set a field and return a function that undoes it. A `ValueError` changes nothing."""
        scene, node = self._find(path)
        if not editing.is_editable(node):
            raise ValueError(f"{node.full_name} cannot be edited")
        before = node.value
        self._assign(path, editing.read(scene.world, node, text))
        return lambda: self._assign(path, before)

    def _assign(self, path: Path, value: Any) -> None:
        scene, node = self._find(path)
        editing.assign(node, value)
        if self.entity is not None and path[0] is Position:
            # Otherwise, during a halt, it would be drawn partway from its old position.
            teleport(scene.world, self.entity, node.holder.x, node.holder.y)

    def _find(self, path: Path) -> tuple[Scene, Node]:
        scene, node = self.scene(), find(self.roots(), path)
        if scene is None or node is None:
            raise ValueError(f"{Node(path, None).full_name} is no longer there")
        return scene, node
