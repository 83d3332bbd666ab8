"""A kernel does what the function does in Python, to the bit and to the error."""

import random
import traceback
import zipfile
from dataclasses import dataclass
from typing import Protocol

import numpy as np
import pytest

from ecs import Clock, Entity, Position, Res, Scene, math, system
from ecs.mods import load
from tests.ecs.per_entity.arena import (
    Beast,
    Breed,
    Collar,
    Element,
    Mood,
    Weather,
    agree,
    module_of,
    scene_of,
)

HOUND, WOLF = Breed("hound", 3), Breed("wolf", 2.5, 3, Element.ICE, (4, 0.5))
GRAVITY = 9.5
BITES = (1, 2.5, 4)


def pack(world):
    for n in range(12):
        beast = Beast(n - 5.5, n * 0.3, 0.1, n / 4, n - 4, 3, n % 2 == 0, list(Mood)[n % 3])
        beast.breed = (HOUND, WOLF, None)[n % 3]
        world.spawn(beast, *[Collar(n)] * (n % 4 == 0))


def heading(beast, scale=1, *, flip=False):
    if beast.x < 0:
        return -beast.x * scale, 0
    for turn in range(3):
        if turn > beast.n:
            return turn, 1.5
    return math.sincos(-beast.y if flip else beast.y)


def bite(beast):
    match beast.mood:
        case Mood.CALM if beast.awake:
            return None
        case Mood.CALM | Mood.WARY:
            return BITES[beast.mood]
        case other:
            return other.value / 2


def behave(me: Entity, beast: Beast, collar: Collar | None, weather: Res[Weather], dt: float):
    beast.x, beast.y = heading(beast, 2, flip=beast.awake)
    if (harm := bite(beast)) is not None:
        beast.feed(harm)
    if collar and not beast.is_tired:
        collar.size -= GRAVITY * dt
    beast.thin += 0.1
    beast.y += beast.thin + (weather.lure or weather.wind)
    if beast.mood is Mood.WARY:
        beast.mood, beast.friend = Mood.WILD, me
    elif beast.mood in (Mood.CALM, 7):
        beast.mood = Mood(beast.mood + 1)
    if beast.breed is not None:
        width, height = beast.breed.size
        beast.x += beast.breed.pace * width - height
        beast.awake = beast.breed.element is weather.element
    beast.mother, beast.breed = beast.breed, None if beast.n > 5 else beast.breed
    while beast.n < 0:
        beast.n += 2
        if beast.n == -1:
            continue
        beast.m = max(beast.m - 1, 0)
    weather.days += beast.awake
    weather.wet = not weather.wet
    weather.element = Element.FIRE if weather.days > 2 else Element.ICE
    return 0 < beast.n <= 4 and beast.fuel


def test_a_kernel_runs_branches_loops_helpers_enums_refs_and_resources_by_itself():
    assert agree(behave, pack, steps=3) == (None, 0)


ODD = """
def act(beast: Beast, collar: Collar | None, weather: Res[Weather]):
    beast.y += 1
    weather.days += 1
    match beast.m:
        case 0: beast.x = 1 / beast.x
        case 1: beast.n = 7 // beast.n
        case 2: beast.fuel -= 1
        case 3: beast.n = beast.n * 2**40 * 2**40 // 2**79
        case 4: beast.n = (beast.n + 1) << 63
        case 5: beast.mood = beast.n + 2
        case 6: beast.thin = 1e300
        case 7: collar.size = 2
        case 8: beast.x = beast.breed.speed
        case 9: beast.x = -max(beast.x - 1, 0)
        case 10: beast.n = int(math.nan)
        case 11: beast.x = standard.sqrt(-1)
        case 12: beast.x = (beast.x - 1) ** 0.5
        case 13: beast.x = (1.0, 2.0)[beast.n + 2]
        case 14: beast.n = max(beast.x + 0.5, 0)
        case 15: beast.x = weather.lure + 1
        case 16: raise ValueError(f"not {beast.m}")
        case 17: assert beast.awake, "asleep"
        case 18: late = 1
        case 19: beast.x = late
        case 20: beast.awake = beast.n + 2**53 + 1 == 2.0**53
        case 21: beast.x = weather.misspelt
        case 22:
            for step in range(0, 5, beast.n): beast.x += step
    beast.y += 1
    return True
"""


@pytest.fixture(scope="module")
def odd(tmp_path_factory):
    return module_of(tmp_path_factory.mktemp("odd"), ODD).act


@pytest.mark.parametrize(
    ("case", "error"),
    list(enumerate([
        "ZeroDivisionError", "ZeroDivisionError", "ValueError: Beast.fuel", "None",
        "ValueError: Beast.n", "ValueError: 2 is not", "None", "AttributeError", "AttributeError",
        "None", "ValueError", "ValueError", "TypeError: Beast.x", "IndexError",
        "TypeError: Beast.n", "TypeError", "ValueError: not 16", "AssertionError: asleep", "None",
        "UnboundLocalError", "None", "AttributeError", "ValueError",
    ])),
)  # fmt: skip
def test_where_python_would_raise_or_differ_a_kernel_does_as_python_does(odd, case, error):
    def fill(world):
        for each in (18, case, 18, 18):
            world.spawn(Beast(m=each))

    assert str(agree(odd, fill)[0]).startswith(error)


def test_an_error_in_a_compiled_system_has_the_line_in_its_traceback(odd):
    app, scene = scene_of(system(clock=Clock.SIM, compiled=True)(odd))
    scene.world.add_resource(Weather())
    scene.world.spawn(Beast())
    with pytest.raises(ZeroDivisionError) as raised:
        app.step_once()
    last = traceback.extract_tb(raised.tb)[-1]
    assert (last.name, last.line) == ("act", "case 0: beast.x = 1 / beast.x")


def expression(rng, depth):
    if not depth:
        return rng.choice(["a", "b", "i", "j", "on", "wind", "0", "1", "-3", "0.0", "2.5", "-0.0"])
    x, y, z = (expression(rng, rng.randrange(depth)) for _ in range(3))
    return rng.choice(
        [f"({x} {operator} {y})" for operator in ("+", "-", "*", "*")]
        + [f"({x} {operator} (+{y} or 7))" for operator in ("/", "//", "%")]
        + [f"({x} {operator} {y})" for operator in ("<", ">=", "==", "!=")]
        + [f"{function}({x})" for function in ("-", "abs", "float", "round", "math.floor")]
        + [
            f"min(+{x}, +{y})",
            f"max(+{x}, +{y}, +{z})",
            f"(+{x} if {y} else +{z})",
            f"(+{x} and +{y})",
        ]
        + [f"(int({x}) {operator} (j & 7))" for operator in ("<<", ">>", "^")]
        + [f"({x}) ** 2", f"math.atan2({x}, {y})", f"standard.hypot({x}, {y})", f"(not {x})"]
    )


@pytest.mark.parametrize("seed", [0])
def test_random_arithmetic_agrees_to_the_bit(tmp_path, seed):
    rng, count = random.Random(seed), 24
    text = (
        "def act(beast: Beast, weather: Res[Weather]):\n"
        "    a, b, i, j, on = beast.x, beast.y, beast.n, beast.friend, beast.awake\n"
        "    wind = weather.wind\n"
    )
    text += "".join(
        f"    if beast.m == {n}: beast.x = {expression(rng, 3)}\n" for n in range(count)
    )
    floats = [0.0, -0.0, 1.0, -1.0, 0.1, -2.5, 3.5, 7.0, 1e-300, 2.0**53, -1e17]
    ints = [0, 0, 1, -1, 2, -7, 12, 2**31, 2**53 + 1, -(2**63)]
    rows = [
        {"x": rng.choice(floats), "y": rng.choice(floats), "n": rng.choice(ints)}
        | {"friend": rng.choice(ints), "awake": rng.random() < 0.5, "m": n % count}
        for n in range(count * 30)
    ]
    act = module_of(tmp_path, text).act
    made = system(clock=Clock.SIM, compiled=True)(act)
    app, scene = scene_of(made)
    weather = scene.world.add_resource(Weather())
    entity = scene.world.spawn(live := Beast())
    # One entity at a time, so that an odd row does not take its neighbours to Python.
    for row in rows:
        weather.wind = rng.choice([0, 0.0, -2, 1.5])
        scene.world.add(entity, live := Beast(**row))
        act(expected := Beast(**row), weather)
        app.step_once()
        assert repr(live) == repr(expected), (text.splitlines()[3 + row["m"]], row, weather.wind)


SPEEDS, STEPS, TAME = {Mood.CALM: 1, Mood.WARY: 2.5, Mood.WILD: 0}, [1, 2, 3], frozenset([0, 1])


def look_up(beast: Beast, weather: Res[Weather]):
    beast.x += SPEEDS[beast.mood] * STEPS[beast.n % 3] + (beast.mood in TAME)
    for each in [1, 2]:
        beast.m += each
    match beast.awake, beast.mood:
        case True, Mood.CALM:
            weather.lure = None
        case _, mood:
            weather.lure = mood * 0.5
    return (beast.n, beast.y) == (-4, 0) or (beast.breed and beast.breed.name == "wolf")


def test_a_kernel_reads_tables_and_compares_tuples_and_names():
    assert agree(look_up, pack) == (None, 0)


def test_numpys_numbers_in_a_resource_count_as_they_do_in_python():
    def act(beast: Beast, weather: Res[Weather]):
        beast.n = int((weather.wind > 1) + (weather.wind > 2))

    def fill(world):
        world.spawn(Beast())
        world.resource(Weather).wind = np.float64(3)

    assert agree(act, fill)[0] is None


class Placed(Protocol):
    x: float


@dataclass
class Leader:
    who: Placed


def test_a_live_component_that_a_resource_holds_is_read_as_it_changes():
    def act(beast: Beast, leader: Res[Leader]):
        beast.x = leader.who.x + 1

    def fill(world):
        world.spawn(first := Beast())
        world.spawn(Beast())
        world.add_resource(Leader(first))

    assert agree(act, fill)[0] is None


def test_a_replaced_method_takes_effect(monkeypatch):
    def act(beast: Beast):
        beast.feed()

    app, scene = scene_of(system(clock=Clock.SIM, compiled=True)(act))
    scene.world.spawn(beast := Beast())
    monkeypatch.setattr(Beast, "feed", lambda self: setattr(self, "fuel", 9))
    app.step_once()
    assert beast.fuel == 9


def fall(beast: Beast):
    beast.y += pull()


def pull():
    return GRAVITY


def test_a_changed_global_or_helper_takes_effect(monkeypatch):
    app, scene = scene_of(system(clock=Clock.SIM, compiled=True)(fall))
    scene.world.spawn(beast := Beast())
    for name, value, y in [("GRAVITY", 2.0, 2), ("GRAVITY", 3, 5), ("pull", lambda: 10, 15)]:
        monkeypatch.setitem(globals(), name, value)
        app.step_once()
        assert beast.y == y


def test_a_kernel_follows_tables_that_grow_and_items_that_are_replaced():
    def run(beast: Beast):
        beast.x += beast.breed.speed

    app, scene = scene_of(system(clock=Clock.SIM, compiled=True)(run))
    scene.world.spawn(first := Beast(breed=HOUND))
    app.step_once()
    ids = scene.world.spawn_batch(5000, Beast(breed=WOLF))
    scene.world.catalog(Breed).add(Breed("hound", 10.0))
    app.step_once()
    assert first.x == 13
    assert set(scene.world.read(ids, Beast).x.tolist()) == {2.5}


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("print(beast.x)", "cannot call print"),
        ("beast.x = [1, 2][0]", "not made of numbers"),
        ("beast.xx = 1", "no column named 'xx'"),
        ("beast.x = beast.yy", "no attribute 'yy'"),
        ("beast.n = 1.5", "Beast.n takes int"),
        ("beast.awake = 1", "Beast.awake takes bool"),
        ("beast.x = beast.breed.name * 2", "str is used as a number"),
        ("beast.breed.speed = 1", "read-only"),
        ("beast.x = note.wind", "make it a Component"),
        ("beast.x = nowhere", "nowhere must be defined"),
        ("beast.x = again(1)", "again is recursive"),
        ("beast.x = True if beast.awake else 2.0", "sometimes"),
        ("table = TABLE; beast.x = table[0]", "is not a tuple, or a global list"),
        ("beast.awake = Element.ICE == 1", "cannot be compared"),
        ("import os", "no such statement"),
    ],
)
def test_what_cannot_be_compiled_is_an_error_that_names_the_line(tmp_path, line, reason):
    text = (
        f"def act(beast: Beast, note: Weather):\n    {line}\ndef again(x):\n    return again(x)\n"
        "import numpy; TABLE = numpy.zeros(3)"
    )
    made = system(clock=Clock.SIM, compiled=True)(module_of(tmp_path, text).act)
    with pytest.raises(TypeError, match=f"act cannot be compiled: .*{reason}") as raised:
        Scene().add_system(made)
    assert f"rules.py, line 3: {line}" in str(raised.value)


def test_a_number_that_is_both_written_and_read_under_another_name_is_refused():
    def act(beast: Beast, leader: Res[Beast]):
        beast.x += leader.x

    with pytest.raises(TypeError, match=r"writes Beast\.x, and also reads"):
        Scene().add_system(system(clock=Clock.SIM, compiled=True)(act))


MOD = """
from ecs import Clock, Position, system
from .helpers import twice

@system(clock=Clock.SIM, compiled=True)
def drift(at: Position) -> None:
    at.x += twice({})

def setup(mod):
    mod.system(drift)
"""


@pytest.mark.parametrize("step", [1.5, "[1]"])
def test_a_mod_is_compiled_from_a_zip(tmp_path, step):
    with zipfile.ZipFile(path := tmp_path / "drift.zip", "w") as archive:
        archive.writestr("mod.toml", 'id = "drift"\nversion = "1"')
        archive.writestr("mod.py", MOD.format(step).replace("\n", "\r\n").encode("utf-8-sig"))
        archive.writestr("helpers.py", "def twice(x):\n    return 2 * x\n")
    content = load([path])
    if step == "[1]":
        assert "mod.py, line 7: at.x += twice([1])" in str(content.problems[0])
        return
    app, scene = scene_of()
    content.install(scene)
    scene.world.spawn(at := Position())
    app.step_once()
    assert (content.problems, at.x) == ([], 3)
