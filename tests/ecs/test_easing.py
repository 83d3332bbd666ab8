import numpy as np
import pytest

from ecs import Clock, Position, Scene, Tween, easing, math, system
from ecs.saves import SaveFormat
from ecs.testing import Harness

CURVES = [getattr(easing, name) for name in easing.__all__]


@pytest.mark.parametrize("curve", CURVES)
def test_a_curve_joins_its_ends_with_no_jump_and_holds_them(curve):
    assert [curve(t) for t in (-math.inf, -1, 0, 1, 2.5, math.inf)] == [0, 0, 0, 1, 1, 1]
    times = np.linspace(-0.1, 1.1, 601)
    values = curve(times)
    assert values.tolist() == [curve(t) for t in times.tolist()]
    assert abs(np.diff(values)).max() < 0.04


@pytest.mark.parametrize(
    ("curve", "t", "value"),
    [
        (easing.linear, 0.3, 0.3),
        (easing.smoothstep, 0.25, 5 / 32),
        (easing.in_quad, 0.5, 0.25),
        (easing.out_cubic, 0.5, 0.875),
        (easing.in_out_cubic, 0.25, 1 / 16),
        (easing.in_out_sine, 1 / 3, 0.25),
        (easing.in_expo, 0.5, 1 / 33),
        (easing.out_back, 0.58, 1.1),
        (easing.out_elastic, 0.15, 1.3529),
        (easing.out_bounce, 4 / 11, 1),
        (easing.out_bounce, 6 / 11, 0.75),
    ],
)
def test_the_shapes(curve, t, value):
    assert curve(t) == pytest.approx(value, abs=1e-4)


def test_a_tween_is_saved_with_any_of_them(tmp_path):
    scene, later, saves = Scene(), Scene(), SaveFormat("easing")
    ids = [scene.world.spawn(Tween(0, 1, 1, clock=Clock.SIM, ease=curve)) for curve in CURVES]
    saves.write(scene, tmp_path / "slot")
    saves.read(tmp_path / "slot").load(later)
    assert [later.world.get(each, Tween).ease for each in ids] == CURVES


def test_a_compiled_system_can_ease():
    @system(clock=Clock.SIM, compiled=True)
    def shape(at: Position) -> None:
        at.y = easing.in_out_elastic(at.x) + easing.out_bounce(at.x)

    scene, times = Scene(), np.linspace(-1, 2, 40)
    scene.add_system(shape)
    ids = scene.world.spawn_batch(40, Position.columns(x=times))
    Harness(scene).frames()
    expected = easing.in_out_elastic(times) + easing.out_bounce(times)
    assert scene.world.read(ids, Position).y.tolist() == expected.tolist()
