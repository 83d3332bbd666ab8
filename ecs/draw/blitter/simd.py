"""Blending several pixels with each instruction, for `kernels` to call.

numba's own vectoriser pays off only on long rows, and a sprite's are short. So this writes the
arithmetic as LLVM vectors, which become the widest instructions that the processor has.
"""

from collections.abc import Callable
from importlib import import_module
from typing import Any

ir: Any = import_module("llvmlite.ir")
numba: Any = import_module("numba")
intrinsic: Any = import_module("numba.extending").intrinsic

_BYTE, _WORD, _INDEX = ir.IntType(8), ir.IntType(16), ir.IntType(32)
_NO_PAINT = 0x00FF_00FF_00FF_00FF


def blender(count: int) -> Callable[[int, int, int], None]:
    """Make `blend(target, source, paint)`, for `count` BGRA pixels at each of two addresses.

    `paint` holds a 16-bit factor for each channel, blue lowest. It rounds as pygame does in
    `BLEND_RGBA_MULT`, and the result is laid over the target as in `BLEND_PREMULTIPLIED`.
    """

    def generate(context: Any, code: Any, signature: Any, arguments: Any) -> None:
        pixels, paint = _Pixels(code, count), arguments[2]
        target, source = (code.inttoptr(at, pixels.bytes.as_pointer()) for at in arguments[:2])
        under, over = code.load(target, align=1), code.load(source, align=1)
        is_painted = code.icmp_unsigned("!=", paint, paint.type(_NO_PAINT))
        has_alpha = code.icmp_unsigned(">=", paint, paint.type(1 << 48))
        over = pixels.where(is_painted, lambda: pixels.painted(over, paint), over)
        under = pixels.where(has_alpha, lambda: pixels.showing_through(under, over), under)
        code.store(pixels.saturated_sum(under, over), target, align=1)

    def blend(context: Any, target: Any, source: Any, paint: Any) -> Any:
        return numba.void(numba.int64, numba.int64, numba.int64), generate

    compiled: Callable[[int, int, int], None] = intrinsic(blend)
    return compiled


def filler(count: int) -> Callable[[int, int], None]:
    """Make `fill(target, pixel)`, for `count` pixels at an address."""

    def generate(context: Any, code: Any, signature: Any, arguments: Any) -> None:
        one = code.bitcast(code.trunc(arguments[1], _INDEX), ir.VectorType(_INDEX, 1))
        pixels = code.shuffle_vector(one, one, ir.VectorType(_INDEX, count)([0] * count))
        code.store(pixels, code.inttoptr(arguments[0], pixels.type.as_pointer()), align=1)

    def fill(context: Any, target: Any, pixel: Any) -> Any:
        return numba.void(numba.int64, numba.int64), generate

    compiled: Callable[[int, int], None] = intrinsic(fill)
    return compiled


def row_mixer(count: int) -> Callable[[int, int, int, int, bool], None]:
    """Make `mix(target, upper, lower, weight, multiply)`, for `count` pixels at each address.

    It takes `weight` 256ths of `lower` and the rest of `upper`, as `smoothscale` does. The result
    goes on the target as in `BLEND_RGB_MULT`, or else as in `BLEND_RGB_ADD`.
    """

    def generate(context: Any, code: Any, signature: Any, arguments: Any) -> None:
        pixels, (weight, multiply) = _Pixels(code, count), arguments[3:]
        places = [code.inttoptr(at, pixels.bytes.as_pointer()) for at in arguments[:3]]
        under, upper, lower = (code.load(place, align=1) for place in places)
        over = pixels.mixed(upper, lower, code.trunc(weight, _WORD))
        alpha = pixels.bytes([0, 0, 0, 255] * count)
        added = pixels.saturated_sum(under, code.and_(over, code.not_(alpha)))
        result = pixels.where(multiply, lambda: pixels.product(under, code.or_(over, alpha)), added)
        code.store(result, places[0], align=1)

    def mix(context: Any, target: Any, upper: Any, lower: Any, weight: Any, multiply: Any) -> Any:
        return numba.void(*[numba.int64] * 4, numba.boolean), generate

    compiled: Callable[[int, int, int, int, bool], None] = intrinsic(mix)
    return compiled


def _prefetch(context: Any, address: Any) -> Any:
    def generate(context: Any, code: Any, signature: Any, arguments: Any) -> None:
        pointer = code.inttoptr(arguments[0], _BYTE.as_pointer())
        takes = ir.FunctionType(ir.VoidType(), [pointer.type, _INDEX, _INDEX, _INDEX])
        function = code.module.declare_intrinsic("llvm.prefetch", [pointer.type], takes)
        to_read, nearest_cache, is_data = _INDEX(0), _INDEX(3), _INDEX(1)
        code.call(function, [pointer, to_read, nearest_cache, is_data])

    return numba.void(numba.int64), generate


prefetch: Callable[[int], None] = intrinsic(_prefetch)
"""Start fetching the memory at an address. It is only a hint, so any address is safe."""


class _Pixels:
    """Writes the code for sums on `count` pixels, which are held as one vector of bytes."""

    def __init__(self, code: Any, count: int) -> None:
        self.code, self.count = code, count
        self.bytes, self.words = ir.VectorType(_BYTE, 4 * count), ir.VectorType(_WORD, 2 * count)

    def painted(self, pixels: Any, paint: Any) -> Any:
        """`(pixel * paint + 255) >> 8`"""
        factors = self.code.bitcast(paint, ir.VectorType(_WORD, 4))
        even, odd = (self._pick(factors, pair * self.count) for pair in ([0, 2], [1, 3]))
        return self._scaled(pixels, even, odd, self._each(255))

    def showing_through(self, under: Any, over: Any) -> Any:
        """`under - ((under * alpha + alpha) >> 8)`"""
        green_alpha = self.code.lshr(self.code.bitcast(over, self.words), self._each(8))
        alpha = self._pick(green_alpha, [n | 1 for n in range(2 * self.count)])
        return self.code.sub(under, self._scaled(under, alpha, alpha, alpha))

    def product(self, under: Any, over: Any) -> Any:
        """`(under * over + 255) >> 8`"""
        return self._scaled(under, *self._halves(over), self._each(255))

    def mixed(self, upper: Any, lower: Any, weight: Any) -> Any:
        """`(upper * (256 - weight) + lower * weight) >> 8`"""
        code = self.code
        weights = self._pick(code.bitcast(weight, ir.VectorType(_WORD, 1)), [0] * self.words.count)
        rest = code.sub(self._each(256), weights)
        pairs = zip(self._halves(upper), self._halves(lower), strict=True)
        return self._joined(*(code.add(code.mul(a, rest), code.mul(b, weights)) for a, b in pairs))

    def saturated_sum(self, under: Any, over: Any) -> Any:
        """`min(under + over, 255)`"""
        total = self.code.add(under, over)
        wrapped = self.code.icmp_unsigned("<", total, under)
        return self.code.select(wrapped, self.bytes([255] * self.bytes.count), total)

    def where(self, condition: Any, compute: Callable[[], Any], otherwise: Any) -> Any:
        """A branch, so that nothing is computed for a sprite that has no need of it."""
        before = self.code.block
        with self.code.if_then(condition):
            computed, inside = compute(), self.code.block
        chosen = self.code.phi(self.bytes)
        chosen.add_incoming(otherwise, before)
        chosen.add_incoming(computed, inside)
        return chosen

    def _scaled(self, pixels: Any, even_factors: Any, odd_factors: Any, bias: Any) -> Any:
        """`(byte * factor + bias) >> 8`"""
        pairs = zip(self._halves(pixels), (even_factors, odd_factors), strict=True)
        return self._joined(*(self.code.add(self.code.mul(*pair), bias) for pair in pairs))

    def _halves(self, pixels: Any) -> tuple[Any, Any]:
        """The even bytes and the odd ones, each with a whole word to itself."""
        words = self.code.bitcast(pixels, self.words)
        return self.code.and_(words, self._each(0xFF)), self.code.lshr(words, self._each(8))

    def _joined(self, even: Any, odd: Any) -> Any:
        """The high byte of each word, in the places that `_halves` took them from."""
        code = self.code
        both = code.or_(code.lshr(even, self._each(8)), code.and_(odd, self._each(0xFF00)))
        return code.bitcast(both, self.bytes)

    def _each(self, word: int) -> Any:
        return self.words([word] * self.words.count)

    def _pick(self, vector: Any, order: list[int]) -> Any:
        return self.code.shuffle_vector(vector, vector, ir.VectorType(_INDEX, len(order))(order))
