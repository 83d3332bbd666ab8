"""esper: slotted dataclasses, its cached queries, and immediate deletion."""

import esper

from bench.contenders import DT, Contender
from bench.contenders.objects import TAGS, Heat, Place, Speed


class Movers(Contender):
    """Takes over esper's current context."""

    def __init__(self) -> None:
        esper.clear_database()

    def spawn(self, movers: list[list[float]]) -> list[int]:
        x, y, speed_x, speed_y = movers
        return list(map(esper.create_entity, map(Place, x, y), map(Speed, speed_x, speed_y)))

    def despawn(self, ids: list[int]) -> None:
        delete = esper.delete_entity
        for entity in ids:
            delete(entity, True)

    def move(self, dt: float = DT) -> None:
        for _, (place, speed) in esper.get_components(Place, Speed):
            place.x += speed.x * dt
            place.y += speed.y * dt

    def nudge(self, ids: list[int]) -> None:
        get = esper.component_for_entity
        for entity in ids:
            get(entity, Place).x += 1.0

    def add_heat(self, ids: list[int]) -> None:
        add = esper.add_component
        for entity in ids:
            add(entity, Heat(1.0))

    def remove_heat(self, ids: list[int]) -> None:
        remove = esper.remove_component
        for entity in ids:
            remove(entity, Heat)

    def spawn_archetypes(self, each: int) -> None:
        for number, tag in enumerate(TAGS):
            for _ in range(each):
                esper.create_entity(Heat(float(number)), tag())

    def warm(self) -> None:
        for _, heat in esper.get_component(Heat):
            heat.degrees += 1.0

    def ask_esper(self) -> int:
        return len(esper.get_components(Place, Speed))

    def movers(self) -> list[tuple[float, ...]]:
        found = esper.get_components(Place, Speed)
        return [(place.x, place.y, speed.x, speed.y) for _, (place, speed) in found]

    def heats(self) -> list[float]:
        return [heat.degrees for _, heat in esper.get_component(Heat)]
