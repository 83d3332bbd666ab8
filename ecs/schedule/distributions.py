"""A numpy `Generator` whose common distributions give the same bits on every machine."""

from typing import Any

import numpy as np

from ecs import math

_PLAIN = {float, int, np.float64}


class RandomStream(np.random.Generator):
    """What `tick.random` returns. To seed one yourself, use `RandomStream(np.random.PCG64(seed))`.

    numpy's own `uniform`, `normal`, `lognormal` and `exponential` call the C library, or let the
    compiler fuse a multiply with an add. These take the same arguments, and use `ecs.math`.
    """

    def uniform(self, low: Any = 0.0, high: Any = 1.0, size: Any = None) -> Any:
        """Evenly from `low` up to `high`."""
        if type(low) in _PLAIN and type(high) in _PLAIN:
            low, high = float(low), float(high)
            if 0.0 <= high - low < math.inf:
                return low + (high - low) * self.random(size)
        (low, high), size = _parameters(size, low, high)
        span = high - low
        if not _all(abs(span) < math.inf):
            raise OverflowError("uniform needs a finite range")
        _require_non_negative("high - low", span)
        return low + span * self.random(size)

    def standard_normal(self, size: Any = None, dtype: Any = np.float64, out: Any = None) -> Any:
        """With a mean of 0 and a standard deviation of 1, by the Box-Muller transform."""
        pairs = self.random((*_shape(size, out), 2))
        radius = math.sqrt(-2.0 * math.log(1.0 - pairs[..., 0]))
        return _delivered(radius * math.cos(math.tau * pairs[..., 1]), dtype, out)

    def normal(self, loc: Any = 0.0, scale: Any = 1.0, size: Any = None) -> Any:
        """With a mean of `loc` and a standard deviation of `scale`."""
        (loc, scale), size = _parameters(size, loc, scale)
        _require_non_negative("scale", scale)
        return loc + scale * self.standard_normal(size)

    def lognormal(self, mean: Any = 0.0, sigma: Any = 1.0, size: Any = None) -> Any:
        """`exp` of `normal(mean, sigma)`."""
        return math.exp(self.normal(mean, sigma, size))

    def standard_exponential(
        self, size: Any = None, dtype: Any = np.float64, method: Any = "inv", out: Any = None
    ) -> Any:
        """With a mean of 1. It always inverts the distribution, whatever the `method`."""
        return _delivered(0.0 - math.log(1.0 - self.random(_shape(size, out))), dtype, out)

    def exponential(self, scale: Any = 1.0, size: Any = None) -> Any:
        """The wait for an event that comes once in `scale`, on average."""
        (scale,), size = _parameters(size, scale)
        _require_non_negative("scale", scale)
        return scale * self.standard_exponential(size)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.bit_generator,)


def _parameters(size: Any, *given: Any) -> tuple[list[Any], Any]:
    """Floats or arrays of them, and the size of the result."""
    if _PLAIN.issuperset(map(type, given)):
        return list(map(float, given)), size
    arrays = [np.asarray(each).astype(np.float64, casting="same_kind") for each in given]
    shape = np.broadcast(*arrays).shape if size is None else _shape(size, None)
    if not shape:
        return [each.item() for each in arrays], size
    return [np.broadcast_to(each, shape) for each in arrays], shape


def _shape(size: Any, out: Any) -> tuple[int, ...]:
    if size is None:
        return () if out is None else out.shape
    return tuple(size) if np.iterable(size) else (size,)


def _delivered(values: Any, dtype: Any, out: Any) -> Any:
    if out is not None:
        out[...] = values
        return out
    return values if type(values) is float else values.astype(dtype, copy=False)


def _all(truths: Any) -> bool:
    return truths if type(truths) is bool else bool(truths.all())


def _require_non_negative(name: str, values: Any) -> None:
    if not _all(values >= 0.0):
        raise ValueError(f"{name} must be 0 or more")
