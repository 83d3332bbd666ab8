"""Effects, of which artifacts, modules and statuses are made: trigger, conditions, actions."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta, Struct
from numpy.typing import ArrayLike

from components.actions import scaled
from components.card_text import format_number, percent
from components.event_columns import event_columns
from components.ranges import Amount, Count, Positive, Share
from ecs import Entity, Floats, Ids, stored_as
from ecs.i18n import N_, Translatable, ngettext, tr
from ecs.mods import Action

CARD_LINES = 4
# Translators: it fills {gauge}, as in "at full {gauge}".
_GAUGES = {"hull": N_("hull"), "shield": N_("shield"), "speed": N_("speed"), "streak": N_("streak")}


@stored_as("components.effect_rules.TriggerDef")
class TriggerDef(Struct, frozen=True, kw_only=True):
    """Something that happens. `text` starts a line on a card, as "On a kill" does."""

    name: str
    text: Translatable


@stored_as("components.effect_rules.Triggered")
@dataclass(slots=True)
class Triggered:
    """An event: the trigger of this name happened to each `target`, at its `x, y`."""

    trigger: str
    target: Ids
    x: Floats
    y: Floats

    def __init__(self, trigger: str, target: ArrayLike, x: ArrayLike, y: ArrayLike) -> None:
        self.trigger = trigger
        self.target, self.x, self.y = event_columns(self, target=target, x=x, y=y)


@stored_as("components.effect_rules.Condition")
class Condition(Struct, frozen=True, kw_only=True):
    """Bounds on one of the ship's gauges. `streak` counts kills, and the others are shares."""

    gauge: Literal["hull", "shield", "speed", "streak"]
    at_least: Amount = 0.0
    at_most: Amount | None = None

    def allows(self, reading: float) -> bool:
        return reading >= self.at_least and (self.at_most is None or reading <= self.at_most)

    def describe(self) -> str:
        write = format_number if self.gauge == "streak" else percent
        if self.at_least == 1 and self.gauge != "streak":
            line = N_("at full {gauge}")
        elif self.at_most is None:
            line = N_("at {least}+ {gauge}")
        elif not self.at_most:
            line = N_("with no {gauge}")
        elif not self.at_least:
            line = N_("at {most} {gauge} or less")
        else:
            line = N_("at {least} to {most} {gauge}")
        least, most = write(self.at_least), write(self.at_most or 0)
        return tr(line, gauge=tr(_GAUGES[self.gauge]), least=least, most=most)


@stored_as("components.effect_rules.Effect")
class Effect(Struct, frozen=True, kw_only=True):
    """Does its `actions` `when` a trigger happens or `every` so many seconds.

    With neither it is passive, and its actions hold for as long as its conditions do.
    """

    actions: Annotated[tuple[Action, ...], Meta(min_length=1)]
    when: TriggerDef | None = None
    every: Positive | None = None
    only_if: tuple[Condition, ...] = ()
    chance: Share = 1.0
    cooldown: Amount = 0.0
    aim: Literal["cause", "ship"] = "cause"
    from_tier: Count = 1

    def __post_init__(self) -> None:
        if self.when and self.every:
            raise ValueError("an effect has `when` or `every`, not both")
        if self.is_passive and (self.chance < 1 or self.cooldown):
            raise ValueError("an effect with a `chance` or a `cooldown` needs `when` or `every`")

    @property
    def is_passive(self) -> bool:
        return self.when is None and self.every is None

    def describe(self, power: float = 1.0) -> list[str]:
        """A line that says when, unless that is always, and a line for each action."""
        lines = [line for action in self.actions if (line := scaled(action, power).describe())]
        return [f"{occasion}:", *lines] if (occasion := self._occasion()) else lines

    def _occasion(self) -> str:
        words = [tr(self.when.text)] if self.when else []
        if self.every:
            words.append(tr("every {seconds}s", seconds=format_number(self.every)))
        words += [condition.describe() for condition in self.only_if]
        limits = [tr("{chance} chance", chance=percent(self.chance))] if self.chance < 1 else []
        if self.cooldown:
            limits.append(tr("once in {seconds}s", seconds=format_number(self.cooldown)))
        text = ", ".join([" ".join(words), *limits])
        return text[:1].upper() + text[1:]


def card_lines(effects: Iterable[Effect], power: float = 1.0) -> list[str]:
    """What the effects do. Where that takes too many lines, each effect gets only one."""
    told = [lines for effect in effects if (lines := effect.describe(power))]
    if sum(map(len, told)) <= CARD_LINES:
        return [line for lines in told for line in lines]
    joined = [", ".join(lines).replace(":,", ":") for lines in told]
    if len(joined) > CARD_LINES:
        joined[CARD_LINES - 1 :] = [
            ngettext(
                "and {count} more effect", "and {count} more effects", len(joined) - CARD_LINES + 1
            )
        ]
    return joined


@stored_as("components.effect_rules.EffectState")
@dataclass(slots=True)
class EffectState:
    """On an artifact, a module or a status. The keys are places in its list of effects.

    `beats` and `ready` are the scene times at which a timer is next due and a cooldown ends.
    """

    beats: dict[int, float] = field(default_factory=dict)
    ready: dict[int, float] = field(default_factory=dict)
    holders: dict[int, Entity] = field(default_factory=dict)


@stored_as("components.effect_rules.LevelHeard")
@dataclass(slots=True)
class LastLevelTriggered:
    """A resource: the last experience level whose trigger has fired."""

    level: int = 1
