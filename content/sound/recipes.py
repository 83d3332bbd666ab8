"""What the recipes for sound effects share. All keep to the white keys, as the music does."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeAlias

from ecs import Array, Sound
from ecs.sound.synth import Hertz, decay, drive, mix, noise, normalize, sine

Recipe: TypeAlias = Callable[[], Array]


def effects(recipes: Mapping[str, Recipe]) -> list[Sound]:
    """Each is made when first needed, and normalised so that the cues' volumes compare."""
    return [Sound(name, partial(_render, recipe)) for name, recipe in recipes.items()]


def wind(hertz: Hertz, seconds: float, width: float = 400.0) -> Array:
    """Noise within `width` of a pitch."""
    wave: Array = 1.4 * noise(seconds, 0, width) * sine(hertz, seconds)
    return wave


def boom(seconds: float, hertz: float, high: float) -> Array:
    """A thump that falls from `hertz`, in a roar that reaches up to `high`."""
    thump, crack = sine((hertz, hertz / 3), seconds), noise(seconds / 4, high / 2, high * 3)
    return drive(mix(decay(thump), decay(noise(seconds, 60, high)), 0.4 * decay(crack)), 2)


def _render(recipe: Recipe) -> Array:
    return normalize(recipe())
