"""What happenings do: their actions, and the phenomena that they leave in the world."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from components.actions import Aimed, Potency
from components.card_text import format_number, percent
from components.ranges import AN_ENEMY, Color, Extent
from ecs import Component, NonNegative, Prefab, stored_as
from ecs.i18n import tr
from ecs.mods import Action

Several: TypeAlias = Annotated[int, Meta(ge=1, le=1000)]


@stored_as("components.outcomes.GainLevel")
class GainLevel(Action, frozen=True):
    """Raises the level by one, and leaves the XP bar as full as it was."""

    def describe(self) -> str:
        return tr("Gain a level")


@stored_as("components.outcomes.StarPower")
class StarPower(Action, frozen=True):
    """Multiplies the ship's `damage` for `duration` seconds. Another takes its place."""

    duration: Potency
    damage: Annotated[float, Meta(ge=0, le=100)]

    def describe(self) -> str:
        return tr(
            "x{damage} damage for {seconds}s",
            damage=format_number(self.damage),
            seconds=format_number(self.duration),
        )


@stored_as("components.outcomes.ScatterOrbs")
class ScatterOrbs(Aimed, frozen=True):
    """Strews `count` orbs over `radius`, worth `levels` times the cost of this level in all."""

    levels: Potency
    count: Several
    radius: Extent

    def describe(self) -> str:
        return tr("Orbs worth {share} of a level", share=percent(self.levels))


@stored_as("components.outcomes.Ambush")
class Ambush(Aimed, frozen=True):
    """Calls a ring of an `enemy`: `count` of them, times the difficulty's `enemy_count`."""

    enemy: Annotated[Prefab, AN_ENEMY]
    count: Several
    radius: Extent

    def describe(self) -> str:
        return tr("An ambush")


@stored_as("components.outcomes.Place")
class Place(Aimed, frozen=True):
    """Spawns `count` of a `prefab`, spread evenly over `radius` around the place."""

    prefab: Prefab
    count: Several = 1
    radius: Extent = 0.0

    def describe(self) -> str:
        thing = self.prefab.name.rpartition(".")[2].replace("_", " ")
        return tr("Leave a {thing}", thing=tr(thing))


@stored_as("components.outcomes.Starlit")
class Starlit(Component):
    """On the `Modifier` of star power, which lasts for `duration` in all."""

    duration: NonNegative


@stored_as("components.outcomes.HealingField")
class HealingField(Component):
    """Gives a ship within `radius` these shares of its whole `hull` and `shield` a second."""

    radius: NonNegative
    hull: NonNegative
    shield: NonNegative
    color: Color = 0xFFFFFF


@stored_as("components.outcomes.Vortex")
class Vortex(Component):
    """Drags enemies within `radius` inward at the speed `pull`, and round at the speed `swirl`."""

    radius: NonNegative
    pull: NonNegative
    swirl: float
    color: Color = 0xFFFFFF


@stored_as("components.outcomes.CometShower")
class CometShower(Component):
    """Every `period`, aims a comet at an enemy within `reach` of the ship, or else at random.

    It lands after `fall_time`, and does `damage` over `radius`.
    """

    period: NonNegative
    reach: NonNegative
    fall_time: NonNegative
    radius: NonNegative
    damage: NonNegative
    shove: NonNegative = 0.0
    color: Color = 0xFFFFFF
    cooldown: float = 0.0


@stored_as("components.outcomes.Comet")
class Comet(Component):
    """On a strike that falls from the sky."""


@stored_as("components.outcomes.Cascade")
class Cascade(Component):
    """A `front` that spreads at `speed`. Each prop that it meets blows up over `radius`."""

    speed: NonNegative
    radius: NonNegative
    damage: NonNegative
    shove: NonNegative = 0.0
    color: Color = 0xFFFFFF
    front: NonNegative = 0.0
