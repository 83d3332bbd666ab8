"""The bullets that enemies fire."""

from ecs import Component, NonNegative, stored_as


@stored_as("components.enemy_shots.EnemyShot")
class EnemyShot(Component):
    """Grows from `least` of its speed and size to all of them in `ramp` seconds.

    For the last `fizzle` seconds of its `Lifetime` it shrinks again, fades and is harmless.
    """

    ramp: NonNegative
    fizzle: NonNegative
    least: NonNegative
    age: NonNegative = 0.0
    vigour: NonNegative = 1.0
