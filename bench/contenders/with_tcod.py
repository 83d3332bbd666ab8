"""tcod-ecs: slotted dataclasses, and queries that give components without their entities."""

from tcod.ecs import Entity, Registry

from bench.contenders import DT, Contender
from bench.contenders.objects import TAGS, Heat, Place, Speed


class Movers(Contender):
    def __init__(self) -> None:
        self.registry = Registry()

    def spawn(self, movers: list[list[float]]) -> list[Entity]:
        registry, entities = self.registry, []
        for x, y, speed_x, speed_y in zip(*movers, strict=True):
            entities.append(entity := Entity(registry))  # quicker than `new_entity`
            components = entity.components
            components[Place] = Place(x, y)
            components[Speed] = Speed(speed_x, speed_y)
        return entities

    def despawn(self, ids: list[Entity]) -> None:
        # An entity with nothing on it is gone. `clear` takes four times as long, to look for more.
        for entity in ids:
            components = entity.components
            del components[Place], components[Speed]

    def move(self, dt: float = DT) -> None:
        for place, speed in self.registry.Q[Place, Speed]:
            place.x += speed.x * dt
            place.y += speed.y * dt

    def nudge(self, ids: list[Entity]) -> None:
        for entity in ids:
            entity.components[Place].x += 1.0

    def add_heat(self, ids: list[Entity]) -> None:
        for entity in ids:
            entity.components[Heat] = Heat(1.0)

    def remove_heat(self, ids: list[Entity]) -> None:
        for entity in ids:
            del entity.components[Heat]

    def spawn_archetypes(self, each: int) -> None:
        for number, tag in enumerate(TAGS):
            for _ in range(each):
                self.registry.new_entity({Heat: Heat(float(number)), tag: tag()})

    def warm(self) -> None:
        for (heat,) in self.registry.Q[(Heat,)]:
            heat.degrees += 1.0

    def movers(self) -> list[tuple[float, ...]]:
        found = self.registry.Q[Place, Speed]
        return [(place.x, place.y, speed.x, speed.y) for place, speed in found]

    def heats(self) -> list[float]:
        return [heat.degrees for (heat,) in self.registry.Q[(Heat,)]]
