"""`ecs.math` is accurate, and gives the same bits for numbers and arrays on every machine."""

import hashlib
import itertools
import math as standard
import re
import subprocess
import sys

import numpy as np
import pytest

from ecs import math
from ecs.kernels import warm_up

# numpy's function, and the range of each argument.
CASES = {
    "sin": (np.sin, 1e7),
    "cos": (np.cos, 1e7),
    "tan": (np.tan, 1e7),
    "asin": (np.arcsin, 1.0),
    "acos": (np.arccos, 1.0),
    "atan": (np.arctan, 1e6),
    "atan2": (np.arctan2, 1e6, 1e6),
    "exp": (np.exp, 750.0),
    "exp2": (np.exp2, 1080.0),
    "log": (np.log, 1e9),
    "log2": (np.log2, 1e9),
    "log10": (np.log10, 1e9),
    "log1p": (np.log1p, 1e3),
    "pow": (np.power, 1e3, 100.0),
    "hypot": (np.hypot, 1e9, 1e9),
    "sqrt": (np.sqrt, 1e9),
    "radians": (np.radians, 1e4),
    "degrees": (np.degrees, 1e4),
    "fmod": (np.fmod, 1e6, 10.0),
    "fabs": (np.fabs, 10.0),
}
# A change here changes every game's replays.
PINNED = {
    "sin": "33963e8f7fe4",
    "cos": "f6bba7ce3b59",
    "tan": "8aa80a7f1455",
    "asin": "1ea6b532d9cf",
    "acos": "586b0d6b4408",
    "atan": "f036aac747b1",
    "atan2": "e7b6c6c415e1",
    "exp": "7a0f22724f2d",
    "exp2": "b4ff14d446ee",
    "log": "8aeb0eef874b",
    "log2": "28a1266ec6c0",
    "log10": "a6d61ef2eb26",
    "log1p": "44bc84cdadbd",
    "pow": "245bb113ed49",
    "hypot": "57387ab745dc",
    "sqrt": "e8ee249eff07",
    "radians": "5afed3e9979a",
    "degrees": "98c38c0e3fa9",
    "fmod": "c705a4ee43c3",
    "fabs": "b465e98d88fb",
}
EDGES = [0.0, 5e-324, 1e-200, 0.5, 1.0, 2.0, 3.0, 1e200, 1.7e308, math.inf]
SPECIALS = [*EDGES, *(-edge for edge in EDGES), math.nan]


def samples(name, count=1500):
    """Both signs and 24 binary orders of size, made with exact operations."""
    random = np.random.Generator(np.random.PCG64(7))
    return [
        np.ldexp((random.random(count) * 2 - 1) * most, -(random.random(count) * 24).astype("i"))
        for most in CASES[name][1:]
    ]


def specials(arguments):
    return list(np.array(list(itertools.product(SPECIALS, repeat=arguments))).T)


def one_by_one(function, arrays):
    return np.array(list(map(function, *(each.tolist() for each in arrays))))


@pytest.fixture(params=["numpy", "numba"])
def backend(request, monkeypatch):
    monkeypatch.setenv("HITSTOP_NUMBA", "1" if request.param == "numba" else "0")
    if request.param == "numba":
        pytest.importorskip("numba")
        warm_up()


@pytest.mark.parametrize("name", CASES)
def test_bits_are_pinned(name):
    results = one_by_one(getattr(math, name), samples(name))
    assert hashlib.sha256(results.astype("<f8").tobytes()).hexdigest()[:12] == PINNED[name]


@pytest.mark.parametrize("name", CASES)
def test_results_are_within_two_ulp(name):
    arrays = samples(name)
    with np.errstate(all="ignore"):
        true = CASES[name][0](*(each.astype(np.longdouble) for each in arrays))
        finite = np.isfinite(true.astype(float))
        error = abs(getattr(math, name)(*arrays) - true) / np.spacing(abs(true.astype(float)))
    # Where a long double is only a double, the reference has an error of its own.
    assert error[finite].max() <= (2 if np.finfo(np.longdouble).nmant > 52 else 3)


@pytest.mark.parametrize("name", CASES)
def test_zeros_infinities_and_nan_give_the_usual_answers(name):
    arrays = specials(len(CASES[name]) - 1)
    if name in ("sin", "cos", "tan"):
        arrays = [arrays[0][~(abs(arrays[0]) > 1e7) | np.isinf(arrays[0])]]
    with np.errstate(all="ignore"):
        usual = CASES[name][0](*arrays)
    ours = one_by_one(getattr(math, name), arrays)
    np.testing.assert_allclose(ours, usual, rtol=1e-15, atol=5e-324)
    np.testing.assert_array_equal(np.signbit(ours), np.signbit(usual) & ~np.isnan(usual))


@pytest.mark.usefixtures("backend")
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", CASES)
def test_an_array_gives_the_bits_of_its_numbers(name):
    function, usual = getattr(math, name), samples(name)
    mixed = [np.concatenate(pair) for pair in zip(usual, specials(len(usual)), strict=True)]
    for rows in (slice(0), slice(3), slice(1500), slice(None), slice(None, None, -7)):
        arrays = [each[rows] for each in mixed]
        assert function(*arrays).tobytes() == one_by_one(function, arrays).tobytes()


@pytest.mark.usefixtures("backend")
def test_arrays_of_any_shape_and_real_type_are_computed_in_64_bits():
    column, row = np.arange(40, dtype=np.int16)[:, None], np.array([0.1, 0.2], np.float32)
    angles = math.atan2(column, row)
    assert (angles.shape, angles.dtype) == ((40, 2), np.float64)
    assert angles[3, 1] == math.atan2(3, row[1]) == math.atan2(3.0, row)[1]
    assert math.sincos(angles)[1][3, 1] == math.cos(angles[3, 1])
    assert type(math.sin(np.float32(1))) is type(math.sin(np.array(1))) is float


def test_sincos_is_sin_and_cos():
    for angle in [*samples("sin")[0], *SPECIALS]:
        assert repr(math.sincos(angle)) == repr((math.sin(angle), math.cos(angle)))


def test_sines_near_multiples_of_pi_keep_their_precision():
    for quarters in (1, 2, 29, 58, 204551, 409102):
        angle = quarters * (math.pi / 2)
        true = standard.sin(angle), standard.cos(angle)
        assert math.sincos(angle) == pytest.approx(true, rel=5e-16, abs=0)


def test_a_huge_angle_stays_on_the_circle_and_near_its_true_place():
    for angle in (4e7, -1e12, 1e22, 1.7e308):
        assert math.hypot(*math.sincos(angle)) == pytest.approx(1)
        assert abs(math.sin(angle) - standard.sin(angle)) <= standard.ulp(angle)


def test_results_that_a_float_can_hold_are_exact():
    for n in range(-20, 21):
        assert math.pow(2, n) == math.exp2(n) == standard.ldexp(1, n)
        assert math.log2(standard.ldexp(1, n)) == n
        assert math.pow(n, 3) == n * n * n
        assert math.pow(n * n, 0.5) == abs(n)
        assert math.log10(10 ** abs(n)) == abs(n)
    assert math.hypot(3, 4) == math.dist((1, 1, 1), (4, 1, 5)) == 5


def test_remainder_is_the_standard_one():
    x, y = (each.ravel() for each in np.meshgrid(np.arange(-9, 9, 0.25), [1, -2, 0.3, math.inf]))
    usual = one_by_one(standard.remainder, [x, y]).tobytes()
    assert math.remainder(x, y).tobytes() == one_by_one(math.remainder, [x, y]).tobytes() == usual


@pytest.mark.parametrize("name", ["floor", "ceil", "trunc"])
def test_rounding_gives_integers_or_says_why_not(name):
    function, values = getattr(math, name), np.array([-1.5, -0.0, 2.5, 7.0])
    usual = [getattr(standard, name)(each) for each in values]
    assert (
        repr(function(values).tolist()) == repr([function(each) for each in values]) == repr(usual)
    )
    for wrap in (float, lambda bad: np.array([1.0, bad])):
        with pytest.raises(ValueError, match="NaN"):
            function(wrap(math.nan))
        with pytest.raises(OverflowError, match="64 bits"):
            function(wrap(-1e19))


def test_the_sign_of_nan_does_not_leak():
    assert math.copysign(2.0, -math.nan) == 2
    assert math.copysign(2.0, np.array([-math.nan, -0.0])).tolist() == [2, -2]


@pytest.mark.parametrize("bad", ["1", None, [1.0], 1j, np.array([1j])])
def test_what_is_not_real_is_refused(bad):
    with pytest.raises(TypeError, match=r"ecs\.math takes"):
        math.sin(bad)


def test_a_kernel_gives_the_same_bits_even_with_fastmath():
    numba = pytest.importorskip("numba")
    import ecs.math.kernels  # noqa: F401

    @numba.njit(fastmath=True)
    def everything(x, y):
        circle = math.sin(x), math.cos(x), math.tan(x), math.asin(x), math.acos(x), math.atan(x)
        powers = math.exp2(x), math.log2(x), math.log10(x), math.log1p(x), math.sqrt(x)
        left = math.remainder(x, y), math.fmod(x, y), math.copysign(x, y)
        return (*circle, *powers, *left, math.sin(np.float32(y)), math.pow(x, 3))

    pairs = [*zip(*samples("pow", 300), strict=True), *itertools.product(SPECIALS, [0.1, -0.0])]
    for x, y in pairs:
        assert repr(everything(x, y)) == repr(everything.py_func(x, y))


def test_importing_and_calling_it_does_not_load_numba(displayless_env):
    program = "import sys; from ecs import math; math.sin(1.0); sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], env=displayless_env).returncode == 0


def test_fsum_is_exact_in_any_order_and_does_not_raise():
    assert math.fsum([1e20, 1.0, -1e20]) == math.fsum(np.array([[1.0, 1e20, -1e20]])) == 1
    assert math.fsum([1e308, 1e308]) == math.inf
    assert math.isnan(math.fsum([math.inf, -math.inf]))


def test_llvm_is_given_no_leave_to_fuse_or_reorder():
    """It fuses only operations that are flagged so, on x64 and arm64 alike."""
    numba = pytest.importorskip("numba")
    import ecs.math.kernels  # noqa: F401

    compiled = numba.njit("f8(f8)", fastmath=True)(lambda x: math.hypot(math.sin(x), x))
    code = compiled.inspect_llvm(compiled.signatures[0])
    assert re.search(r"fmul double", code)
    assert not re.search(r"f(mul|add|sub) (fast|contract|reassoc)|llvm\.fm(a|uladd)\b", code)
