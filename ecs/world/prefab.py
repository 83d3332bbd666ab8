"""A named list of components from which entities are spawned."""

from dataclasses import dataclass, field
from typing import TypeVar

from ecs._util.arrays import Ids
from ecs._util.sharing import shared
from ecs._util.stored_names import stored_as
from ecs.world.component import kind_of
from ecs.world.world import World

C = TypeVar("C")


@shared
@stored_as("ecs.prefab.Prefab")
@dataclass(eq=False, slots=True)
class Prefab:
    """A named recipe for entities, each of which gets copies of the templates in `components`.

    Example:
        ```python
        from ecs import Position, Prefab, Velocity, World

        world = World()
        rock = Prefab("rock", (Position(), Velocity(0, 40)))
        entity = rock.spawn(world, Position(100, 0))
        assert world.get(entity, Position).x == 100
        assert world.get(entity, Velocity).y == 40
        ```
    """

    name: str
    components: tuple[object, ...] = field(default=(), repr=False)
    # Extra components while hot reloading is on, by which a reload finds the entities.
    marker: tuple[object, ...] = field(default=(), init=False, repr=False, compare=False)

    def spawn(self, world: World, *components: object, parent: int | None = None) -> int:
        """Make one entity. `components` join the templates, or replace those of their type."""
        templates = world.core.changing().copies_of(self._templates_without(components))
        return world.spawn(*templates, *components, parent=parent)

    def spawn_batch(
        self, world: World, count: int, *components: object, parent: int | None = None
    ) -> Ids:
        """Make `count` entities. `components` may be `C.columns(...)`."""
        return world.spawn_batch(
            count, *self._templates_without(components), *components, parent=parent
        )

    def try_get(self, kind: type[C]) -> C | None:
        """The template of one type, to read its fields."""
        for each in self.components:
            if type(each) is kind:
                return each
        return None

    def _templates_without(self, components: tuple[object, ...]) -> list[object]:
        replaced = set(map(kind_of, components))
        return [each for each in (*self.components, *self.marker) if type(each) not in replaced]
