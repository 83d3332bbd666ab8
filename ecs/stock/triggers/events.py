"""What triggers send."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ecs._util.arrays import Ids
from ecs._util.checks import check_type
from ecs._util.stored_names import stored_as, stored_name
from ecs.world import World

Archetype = tuple[str, ...]
"""The stored names of an entity's components. Unlike classes, they outlast a mod in a save."""


@stored_as("ecs.stock.triggers.TriggerEntered")
@dataclass(frozen=True, slots=True)
class TriggerEntered:
    """One step's enters: `other[i]` entered `trigger[i]`."""

    trigger: Ids
    other: Ids

    def pairs(self, world: World, trigger: type, other: type) -> Iterator[tuple[int, int]]:
        """Each trigger and who entered it, if they have these components.

        Like `world.each`, it skips an entity that is gone, even if the loop itself despawned it.
        """
        match = world.has_batch(self.trigger, trigger) & world.has_batch(self.other, other)
        for a, b in zip(self.trigger[match].tolist(), self.other[match].tolist(), strict=True):
            if world.has(a, trigger) and world.has(b, other):
                yield a, b


@stored_as("ecs.stock.triggers.TriggerLeft")
@dataclass(frozen=True, slots=True)
class TriggerLeft:
    """One step's leaves: `other[i]` left `trigger[i]`. Either may have been despawned."""

    trigger: Ids
    other: Ids
    _archetypes: list[tuple[Archetype, Archetype]] = field(compare=False, repr=False)

    def pairs(self, world: World, trigger: type, other: type) -> Iterator[tuple[int, int]]:
        """Each trigger and who left it, if they have these components or had them on entering."""
        check_type(trigger)
        check_type(other)
        names = stored_name(trigger), stored_name(other)
        rows = zip(self.trigger.tolist(), self.other.tolist(), self._archetypes, strict=True)
        for a, b, (of_a, of_b) in rows:
            if (names[0] in of_a or world.has(a, trigger)) and (
                names[1] in of_b or world.has(b, other)
            ):
                yield a, b
