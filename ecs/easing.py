"""Easing curves, which shape a tween's progress from 0 to 1.

`in_` starts gently, `out_` ends gently, and `in_out_` does both. Each takes a number or an array,
holds it between 0 and 1, and gives exactly 0 and 1 at the ends. They give the same bits on every
machine, can be saved, and can be called in a compiled system.

Example:
    ```python
    from ecs import easing

    assert easing.out_quad(0.5) == 0.75
    ```
"""

from ecs._util.stored_names import stored_as
from ecs.math import cos, exp2, pi, saturate, sin, tau
from ecs.math.dispatch import Real

__all__ = [
    "in_back", "in_bounce", "in_cubic", "in_elastic", "in_expo", "in_out_back", "in_out_bounce",
    "in_out_cubic", "in_out_elastic", "in_out_expo", "in_out_quad", "in_out_sine", "in_quad",
    "in_sine", "linear", "out_back", "out_bounce", "out_cubic", "out_elastic", "out_expo",
    "out_quad", "out_sine", "smoothstep",
]  # fmt: skip

# No curve branches, so one definition serves numbers, arrays and kernels. In an `in_out_` curve,
# each half is held at its end while the other moves.

_OVERSHOOT = 1.70158  # goes a tenth of the way past the end


@stored_as("ecs.time.timers.linear")
def linear(t: Real) -> Real:
    """A steady pace."""
    return saturate(t)


def smoothstep(t: Real) -> Real:
    """Starts and ends gently, as the shader function does."""
    t = saturate(t)
    return t * t * (3 - 2 * t)


def in_sine(t: Real) -> Real:
    """Speeds up, very gently."""
    t = saturate(t)
    return 1 - sin((1 - t) * (pi / 2))


def out_sine(t: Real) -> Real:
    """Slows down, very gently."""
    return 1 - in_sine(1 - t)


def in_out_sine(t: Real) -> Real:
    """Swings from end to end, as a pendulum does."""
    return (in_sine(2 * t) + out_sine(2 * t - 1)) / 2


def in_quad(t: Real) -> Real:
    """Speeds up steadily, as a fall does."""
    t = saturate(t)
    return t * t


def out_quad(t: Real) -> Real:
    """Slows down steadily."""
    return 1 - in_quad(1 - t)


def in_out_quad(t: Real) -> Real:
    """Speeds up and then slows down, steadily."""
    return (in_quad(2 * t) + out_quad(2 * t - 1)) / 2


def in_cubic(t: Real) -> Real:
    """Speeds up briskly."""
    t = saturate(t)
    return t * t * t


def out_cubic(t: Real) -> Real:
    """Slows down briskly."""
    return 1 - in_cubic(1 - t)


def in_out_cubic(t: Real) -> Real:
    """Speeds up and then slows down, briskly."""
    return (in_cubic(2 * t) + out_cubic(2 * t - 1)) / 2


def in_expo(t: Real) -> Real:
    """Creeps, and then darts to the end."""
    t = saturate(t)
    return (exp2(10 * t) - 1) / 1023


def out_expo(t: Real) -> Real:
    """Darts, and then creeps to the end."""
    return 1 - in_expo(1 - t)


def in_out_expo(t: Real) -> Real:
    """Creeps at both ends, and darts between them."""
    return (in_expo(2 * t) + out_expo(2 * t - 1)) / 2


def in_back(t: Real) -> Real:
    """Pulls back before it sets off."""
    t = saturate(t)
    return t * t * (t + _OVERSHOOT * (t - 1))


def out_back(t: Real) -> Real:
    """Overshoots, and comes back."""
    return 1 - in_back(1 - t)


def in_out_back(t: Real) -> Real:
    """Pulls back first, and overshoots last."""
    return (in_back(2 * t) + out_back(2 * t - 1)) / 2


def in_elastic(t: Real) -> Real:
    """Wobbles more and more, and then springs to the end."""
    t = saturate(t)
    return in_expo(t) * cos((1 - t) * (tau / 0.3))


def out_elastic(t: Real) -> Real:
    """Springs past the end, and wobbles to rest."""
    return 1 - in_elastic(1 - t)


def in_out_elastic(t: Real) -> Real:
    """Wobbles at both ends."""
    return (in_elastic(2 * t) + out_elastic(2 * t - 1)) / 2


def in_bounce(t: Real) -> Real:
    """Bounces higher and higher."""
    x = 2.75 * (1 - saturate(t))
    return _arch(x, 1.0) + _arch(x - 1.5, 0.5) + _arch(x - 2.25, 0.25) + _arch(x - 2.625, 0.125)


def out_bounce(t: Real) -> Real:
    """Drops to the end, and bounces to rest."""
    return 1 - in_bounce(1 - t)


def in_out_bounce(t: Real) -> Real:
    """Bounces at both ends."""
    return (in_bounce(2 * t) + out_bounce(2 * t - 1)) / 2


def _arch(x: Real, reach: float) -> Real:
    """One flight of a ball, which is on the ground beyond `reach` either side of 0."""
    return saturate(reach * reach - x * x)
