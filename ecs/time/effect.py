"""The components for time dilation: slow motion, hit-stop and per-entity rates."""

import operator
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, SupportsIndex

from ecs._util.arrays import Floats
from ecs._util.checks import non_negative
from ecs._util.clock import Clock
from ecs._util.stored_names import stored_as
from ecs.world import Component, Entity, NonNegative

# An attribute of an effect whose `clock` was filled in, and may be again. It is no field, so that
# it is saved but is in no digest.
_CLOCK_IS_OPEN = "_clock_is_open"


@stored_as("ecs.time.effect.TimeScale")
class TimeScale(Component):
    """An entity's own rate, multiplied into its dt after every effect."""

    factor: NonNegative = 1.0


@dataclass(slots=True)
class Watch:
    """Collects the `id` of each edited effect for a scene, without keeping the scene alive."""

    edited: set[int] = field(default_factory=set)


class _Duration:
    """Reads `duration` from the array that `bind_duration` gave, if any."""

    def __get__(self, effect: "TimeEffect | None", _: type) -> float | None:
        if effect is None or effect._countdown is None:
            return None
        left, slot = effect._countdown
        return left.item(slot)


@stored_as("ecs.time.effect.TimeEffect")
@dataclass(eq=False)
class TimeEffect:
    """Scales the scene, or just `target`, for as long as this component is on an entity.

    `duration` counts down on `clock`; with None it never runs out. Of the effects that share a
    `key`, only the newest applies. The effect ends when `owner` is despawned, and skips the
    entities in `exclude`. In `exclude` or as `target`, a component type means every entity that
    has one.

    With no `clock`, the scene fills one in: `Clock.STEP` if a step or a command starts the effect
    with a target or an exclusion, and otherwise `Clock.RAW`.
    """

    factor: float = 1.0
    duration: float | None = _Duration()  # type: ignore[assignment]
    _: KW_ONLY
    key: str | None = None
    label: str | None = None
    owner: Entity | None = None
    clock: Clock | None = None
    exclude: Iterable[Entity | type] = ()
    target: Entity | type | None = None
    _countdown: tuple[Floats, int] | None = field(
        default=None, init=False, repr=False, compare=False
    )
    _watch: Watch = field(default_factory=Watch, init=False, repr=False, compare=False)

    def __init_subclass__(cls) -> None:
        raise TypeError(
            f"{cls.__name__} would not affect time, since component types match exactly; "
            "spawn a TimeEffect beside it"
        )

    def __post_init__(self) -> None:
        self.label = self.label or self.key or "anonymous"

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in self.__dataclass_fields__:
            raise AttributeError(f"TimeEffect has no field {name!r}")
        value = _checked(name, value)
        # __init__ sets the watch last, so from then on the fields can be checked together.
        if name == "_watch" or "_watch" in vars(self):
            _check_together(self.__getstate__() | {name: value})
        if "_watch" in vars(self):
            self._watch.edited.add(id(self))
        if name == "clock":
            vars(self).pop(_CLOCK_IS_OPEN, None)
        vars(self)[name] = value

    def __getstate__(self) -> dict[str, Any]:
        """A copy has a duration of its own, and is in no scene."""
        return vars(self) | {"duration": self.duration, "_countdown": None, "_watch": Watch()}

    @property
    def __presentation__(self) -> bool:
        """Where a raw duration ends depends on the frame rate, so it is no simulation state."""
        return self.duration is not None and self.clock in (Clock.RAW, None)


def is_selective(effect: TimeEffect) -> bool:
    """Whether it changes the dt of a step. Other effects change only how often steps run."""
    return effect.target is not None or bool(effect.exclude) or effect.clock is Clock.STEP


def needs_clock(effect: TimeEffect) -> bool:
    """Whether no clock has been named for it, or chosen for good."""
    return effect.clock is None or _CLOCK_IS_OPEN in vars(effect)


def choose_clock(effect: TimeEffect, *, in_steps: bool) -> None:
    """The choice is open until the effect is timed and selective, as an edit may make it."""
    is_timed = effect.duration is not None
    vars(effect)["clock"] = Clock.STEP if in_steps and is_timed else Clock.RAW
    if is_timed and is_selective(effect):
        vars(effect).pop(_CLOCK_IS_OPEN, None)
    else:
        vars(effect)[_CLOCK_IS_OPEN] = True


def bind_duration(effect: TimeEffect, durations: Floats, slot: int) -> None:
    """Make `effect.duration` read one slot of an array."""
    vars(effect).pop("duration", None)
    vars(effect)["_countdown"] = durations, slot


def unbind_duration(effect: TimeEffect, durations: Floats) -> None:
    """Copy the time left back into the effect, if it still reads this array."""
    if effect._countdown and effect._countdown[0] is durations:
        vars(effect).update(duration=effect.duration, _countdown=None)


def report_edits(effect: TimeEffect, watch: Watch) -> None:
    """Report the effect's edits to `watch` from now on."""
    if effect._watch is not watch:
        # It may be in another scene too. Marking it edited makes that scene take it back.
        effect._watch.edited.add(id(effect))
        vars(effect)["_watch"] = watch


def _checked(name: str, value: Any) -> Any:
    if name == "factor" or (name == "duration" and value is not None):
        return non_negative(name, value)
    if name == "owner" and value is not None:
        return operator.index(value)
    if name == "target" and value is not None:
        return _entity_or_group(name, value)
    if name == "exclude":
        if not isinstance(value, Iterable):
            raise TypeError(f"exclude takes a list of entities or types, not {value!r}")
        return tuple(_entity_or_group(name, each) for each in value)
    if name in ("key", "label") and not isinstance(value, str | None):
        raise TypeError(f"{name} must be a string, not {value!r}")
    if name == "clock" and not isinstance(value, Clock | None):
        raise TypeError(f"clock must be Clock.SIM, Clock.RAW or Clock.STEP, not {value!r}")
    return value


def _entity_or_group(name: str, value: object) -> int | type:
    if isinstance(value, type):
        return value
    if not isinstance(value, SupportsIndex):
        raise TypeError(f"{name} takes an entity or a component type, not {value!r}")
    return operator.index(value)


def _check_together(effect: dict[str, Any]) -> None:
    if effect["target"] is not None:
        if effect["exclude"]:
            raise ValueError("exclude is for scene effects, and this one has a target")
    elif effect["factor"] == 0 and effect["clock"] is Clock.SIM and effect["duration"] is not None:
        raise ValueError(
            "clock cannot be Clock.SIM for a scene freeze, which stops that clock; "
            "to count it in steps, use Clock.STEP"
        )
