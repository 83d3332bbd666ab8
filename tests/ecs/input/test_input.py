import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecs.input import CONTROLS, Actions, Input, control_label, kind_of
from ecs.input.step_input import StepInput


@pytest.fixture
def source():
    source = Input()
    source.bind("fire", "key:space", "pad:a")
    source.bind("left", "key:a", "pad:leftx-")
    source.bind("right", "key:d", "pad:leftx+")
    return source


def state(actions, action="fire"):
    return {name for name in ("pressed", "held", "released") if getattr(actions, name)(action)}


def run_frame(source, latch, steps):
    frame = source.begin_frame()
    latch.latch(frame)
    return [state(latch.next_step(frame)) for _ in range(steps)]


def test_an_unknown_action_is_idle(source):
    for actions in (Actions(), source.begin_frame()):
        actions.consume("dance")
        assert state(actions, "dance") == set()
        assert actions.value("dance") == actions.axis("up", "down") == 0
        assert (actions.pointer, actions.pointer_moved) == ((0, 0), False)


def test_a_key_is_pressed_then_held_then_released(source):
    seen = []
    for value in (1, 1, 0, 0):
        source.set_control("key:space", value)
        seen.append(source.begin_frame())
    assert [state(frame) for frame in seen] == [{"pressed", "held"}, {"held"}, {"released"}, set()]
    assert [frame.value("fire") for frame in seen] == [1, 1, 0, 0]


def test_a_tap_within_a_frame_is_a_press(source):
    source.tap("unbound")
    assert state(source.begin_frame(), "unbound") == {"pressed", "released"}


@pytest.mark.parametrize("other", [("key:space", 0), ("pad:a", 2)])
def test_an_action_is_held_until_the_last_control_lets_go(source, other):
    control, device = other
    source.set_control("pad:a", 1, device=1)
    source.begin_frame()
    source.set_control(control, 1, device)
    source.release_device(1)
    assert state(source.begin_frame()) == {"held"}
    source.set_control(control, 0, device)
    assert state(source.begin_frame()) == {"released"}


def test_release_all_lets_go_of_devices_and_injections(source):
    source.set_control("key:space", 1)
    source.press("boost")
    source.begin_frame()
    source.release_all()
    frame = source.begin_frame()
    assert state(frame) == state(frame, "boost") == {"released"}


@pytest.mark.parametrize(("push", "value"), [(0.15, 0), (0.4, 0.25), (0.6, 0.5), (1, 1)])
def test_a_stick_is_analogue_past_its_dead_zone(source, push, value):
    source.set_control("pad:leftx-", push)
    assert source.begin_frame().axis("left", "right") == pytest.approx(-value)


@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize(("push", "length"), [(0.19, 0), (0.24, 0.05), (0.6, 0.5), (1, 1)])
def test_a_sticks_dead_zone_is_round_and_keeps_its_direction(side, push, length):
    source, ways = Input(), ("x-", "x+", "y-", "y+")
    for way in ways:
        source.bind(way, f"pad:{side}{way}")
    for degrees in range(0, 360, 7):
        x, y = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        for way, share in zip(ways, (-x, x, -y, y), strict=True):
            source.set_control(f"pad:{side}{way}", max(push * share, 0))
        frame = source.begin_frame()
        read = frame.axis("x-", "x+"), frame.axis("y-", "y+")
        assert read == pytest.approx((length * x, length * y))


def test_a_dead_zone_is_one_sticks_on_one_pad(source):
    source.set_control("pad:leftx+", 0.15, device=1)
    source.set_control("pad:lefty+", 1, device=2)
    source.set_control("pad:righty+", 1, device=1)
    assert source.begin_frame().value("right") == 0
    source.set_control("pad:lefty+", 1, device=1)
    assert source.begin_frame().value("right") == pytest.approx(0.15 / math.hypot(0.15, 1))
    source.release_device(1)
    assert source.begin_frame().value("right") == 0


def test_a_stick_at_the_threshold_does_not_chatter(source):
    held = []
    for push in (0.45, 0.55, 0.45, 0.55, 0.35, 0.25, 0.45):
        source.set_control("pad:leftx+", push)
        held.append(source.begin_frame().held("right"))
    assert held == [False, True, True, True, True, False, False]


def test_an_injected_value_is_exact_and_zero_lets_go(source):
    source.press("fire", 0.1)
    frame = source.begin_frame()
    assert (frame.value("fire"), state(frame)) == (0.1, {"pressed", "held"})
    source.press("fire", 0)
    assert state(source.begin_frame()) == {"released"}


def test_binding_replaces_and_releases_the_old_control(source):
    source.set_control("key:space", 1)
    source.begin_frame()
    source.bind("fire", "mouse:left")
    assert source.bindings["fire"] == ("mouse:left",)
    assert state(source.begin_frame()) == {"released"}


def test_binding_a_key_that_is_down_makes_no_press(source):
    source.set_control("key:enter", 1)
    source.bind("confirm", "key:enter")
    assert state(source.begin_frame(), "confirm") == {"held"}


@pytest.mark.parametrize(
    ("wrong", "hint"),
    [
        ("key:spcae", "did you mean 'key:space'"),
        ("space", "did you mean 'key:space'"),
        ("left", "did you mean 'key:left'"),
        ("key:W", "did you mean 'key:w'"),
        ("key:return", "did you mean 'key:enter'"),
        ("gamepad:a", "did you mean 'pad:a'"),
        ("mouse:wheelup", "did you mean 'mouse:wheel_up'"),
        ("", "try 'key:space'"),
    ],
)
def test_an_unknown_control_is_refused_with_a_hint(source, wrong, hint):
    with pytest.raises(ValueError, match=hint):
        source.bind("fire", "key:x", wrong)
    with pytest.raises(ValueError, match=hint):
        source.set_control(wrong, 1)
    assert source.bindings["fire"] == ("key:space", "pad:a")


def test_a_control_must_be_a_string(source):
    with pytest.raises(TypeError, match="'key:space', not 32"):
        source.bind("fire", 32)


@pytest.mark.parametrize("value", [-0.1, 1.1, math.nan, math.inf])
def test_a_value_out_of_range_is_refused(source, value):
    with pytest.raises(ValueError, match="value must be from 0 to 1"):
        source.press("fire", value)
    with pytest.raises(ValueError, match="value must be from 0 to 1"):
        source.set_control("pad:a", value)
    assert state(source.begin_frame()) == set()


def test_the_pointer_has_moved_for_one_frame(source):
    moved = []
    for position in [(3, 4), (3, 4), (5, 4)]:
        source.move_pointer(*position)
        frame = source.begin_frame()
        assert frame.pointer == position
        moved.append(frame.pointer_moved)
    assert moved == [True, False, True]


def test_a_press_reaches_the_first_of_five_steps(source):
    source.press("fire")
    assert run_frame(source, StepInput(), 5) == [{"pressed", "held"}] + [{"held"}] * 4


def test_taps_wait_for_steps_and_each_is_held_for_its_own(source):
    latch = StepInput()
    for _ in range(2):
        source.tap("fire")
        run_frame(source, latch, 0)
    assert run_frame(source, latch, 3) == [{"pressed", "held", "released"}] * 2 + [set()]


def test_a_press_in_a_frame_that_was_not_latched_reaches_no_step(source):
    source.press("fire")
    assert state(StepInput().next_step(source.begin_frame())) == {"held"}


@pytest.mark.parametrize("latched_first", [False, True])
def test_a_consumed_press_is_hidden_from_the_frame_and_its_steps(source, latched_first):
    latch = StepInput()
    source.press("fire")
    frame = source.begin_frame()
    if latched_first:
        latch.latch(frame)
    frame.consume("fire")
    if not latched_first:
        latch.latch(frame)
    assert state(frame) == {"held"}
    assert run_frame(source, latch, 1) == [{"held"}]


def test_consuming_spares_a_press_from_an_earlier_frame(source):
    latch = StepInput()
    for _ in range(2):
        source.tap("fire")
        frame = source.begin_frame()
        latch.latch(frame)
    frame.consume("fire")
    assert ["pressed" in step for step in run_frame(source, latch, 3)] == [True, False, False]


def test_an_idle_step_copies_nothing(source):
    frame = source.begin_frame()
    assert StepInput().next_step(frame).readings is frame.readings


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 5)), max_size=20))
def test_every_press_and_release_reaches_exactly_one_step(frames):
    source, latch, steps, flips = Input(), StepInput(), [], 0
    for frame_flips, frame_steps in frames:
        for _ in range(frame_flips):
            flips += 1
            source.press("fire", flips % 2)
        steps += run_frame(source, latch, frame_steps)
    steps += run_frame(source, latch, flips)
    assert sum("pressed" in step for step in steps) == (flips + 1) // 2
    assert sum("released" in step for step in steps) == flips // 2
    assert all("held" in step for step in steps if "pressed" in step)


def test_a_frame_lists_the_controls_that_went_down_bound_or_not():
    source = Input()
    source.set_control("key:q", 1)
    source.set_control("pad:rightx+", 0.3)
    frame = source.begin_frame()
    assert (frame.controls_pressed, source.last_kind) == (("key:q",), "key")
    assert StepInput().next_step(frame).controls_pressed == ()
    source.set_control("pad:rightx+", 0.8)
    source.set_control("pad:rightx+", 0.9)
    assert (source.begin_frame().controls_pressed, source.last_kind) == (("pad:rightx+",), "pad")
    assert source.begin_frame().controls_pressed == ()


def test_controls_have_short_labels_that_differ_within_a_device():
    samples = ("key:escape", "key:keypad_1", "key:shift_left", "mouse:right", "pad:lefty-")
    labels = ["Esc", "Num 1", "Left Shift", "Right click", "LS up"]
    assert list(map(control_label, samples)) == labels
    assert len({(kind_of(each), control_label(each)) for each in CONTROLS}) == len(CONTROLS)
    assert max(len(control_label(each)) for each in CONTROLS) <= 12


def test_a_vector_is_no_longer_on_a_diagonal_and_keeps_a_gentle_push(source):
    source.press("up")
    source.press("left")
    ways = "left", "right", "up", "down"
    assert source.begin_frame().vector(*ways) == pytest.approx((-math.sqrt(0.5),) * 2)
    source.release("up")
    source.release("left")
    source.set_control("pad:leftx+", 0.6)
    assert source.begin_frame().vector(*ways) == pytest.approx((0.5, 0))
