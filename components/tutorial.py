"""The tutorial: a prompt for each new thing, shown once. None of it is simulation."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, TypeAlias

from components.look import Look
from components.pickups import GiftDef
from components.ranges import AN_ENEMY_OR_BOSS, Amount, Color, Positive
from ecs import NO_ENTITY, Entity, Image, Prefab, presentation, stored_as
from ecs.i18n import Translatable

Sight: TypeAlias = Literal["orb", "elite", "event", "rock", "prop", "hub", "puddle", "trap"]
Moment: TypeAlias = Literal["shield_broke", "streak", "overtime", "overheating", "stalled", "spoke"]


@stored_as("components.tutorial.LessonDef")
class LessonDef(Look, frozen=True, kw_only=True):
    """It is due at a `moment`, or when a `sight`, an `enemy` or a pickup's `gift` is on screen.

    With no `icon`, it has the picture of what it is about, if that has one.
    """

    name: str
    title: Translatable
    text: Translatable
    color: Color
    icon: Image | None = None
    moment: Moment | None = None
    sight: Sight | None = None
    enemy: Annotated[Prefab | None, AN_ENEMY_OR_BOSS] = None
    gift: GiftDef | None = None

    def __post_init__(self) -> None:
        if sum(each is not None for each in (self.moment, self.sight, self.enemy, self.gift)) != 1:
            raise ValueError("a lesson needs exactly one of moment, sight, enemy and gift")


@stored_as("components.tutorial.TutorialLook")
class TutorialLook(Look, frozen=True, kw_only=True):
    """A prompt is up for `show_time`. After `read_time` it is learnt, and gives way to a moment.

    The screen is searched every `glance_time`, up to `inset` pixels from its edges, and not for
    `rest_time` after a prompt.
    """

    show_time: Positive
    read_time: Amount
    fade_time: Positive
    glance_time: Amount
    rest_time: Amount
    inset: Amount


@stored_as("components.tutorial.Learnt")
@presentation
@dataclass(slots=True)
class Learnt:
    """A resource: the names of the lessons that the player has had. Without it, none is shown."""

    lessons: set[str] = field(default_factory=set)


@stored_as("components.tutorial.Prompt")
@presentation
@dataclass(slots=True)
class Prompt:
    """A resource: the `lesson` on show for `age` seconds, and the entity that it is `about`.

    The moments that are `waiting` come next. Otherwise the screen is searched `glance_in` from now.
    """

    lesson: LessonDef | None = None
    about: Entity = NO_ENTITY
    icon: Image | None = None
    age: float = 0.0
    waiting: list[LessonDef] = field(default_factory=list)
    glance_in: float = 0.0
