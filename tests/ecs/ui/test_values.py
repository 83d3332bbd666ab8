import pytest

from ecs.ui import Choice, Row, Slider, Toggle


def box_of(game):
    return game.scene.ui.focused.box


def test_a_toggle_flips_on_every_device(show):
    seen = []
    game = show([Toggle("Shake", False, seen.append)])
    game.tap("pad:a")
    game.tap("key:left")
    game.choose("Shake")
    assert seen == [True, False, True]
    assert "On" in game.texts


def test_toggles_side_by_side_leave_left_and_right_to_the_focus(show):
    first = Toggle("A")
    game = show([Row([first, Toggle("B")])])
    game.tap("key:right")
    assert (game.focus, first.value) == ("B", False)


@pytest.mark.parametrize(
    ("options", "value", "key", "seen"),
    [
        ({}, 0.2, "right", [0.25, 0.3, 0.35]),
        ({}, 0.05, "left", [0.0]),
        ({}, 0.33, "right", [0.35, 0.4, 0.45]),
        ({}, 0.33, "left", [0.3, 0.25, 0.2]),
        ({"low": 1, "high": 9}, 7, "right", [8, 9]),
        ({"high": 10, "step": 4}, 4, "right", [8, 10]),
        ({"high": 10, "step": 4}, 10, "left", [8, 4, 0]),
        ({"stops": [1, 10, 100]}, 1, "right", [10, 100]),
        ({}, 0, "right", [0.05, 0.1, 0.15]),
    ],
)
def test_a_slider_steps_to_round_values_and_stops_at_its_ends(show, options, value, key, seen):
    changes = []
    game = show([Slider("S", value, changes.append, **options)])
    for _ in range(3):
        game.tap(f"key:{key}")
    assert changes == seen


def test_a_slider_follows_a_drag_beyond_its_row_and_ignores_a_click_on_its_label(show):
    state = {"volume": 0.5}
    game = show(lambda: [Slider("Volume", state["volume"], lambda new: state.update(volume=new))])
    game.choose("Volume")
    assert state["volume"] == 0.5
    box = box_of(game)
    game.point(box.right - 130, box.center[1])
    with game.holding("mouse:left"):
        game.frames()
        assert 0.5 < state["volume"] < 1
        game.point(0, 0)
        game.frames()
    game.frames()
    game.point(box.right, box.center[1])
    game.frames()
    assert "0%" in game.texts


def test_a_choice_goes_round_both_ways(show):
    seen = []
    game = show([Choice("Mode", 1, seen.append, options={1: "One", 2: "Two", 3: "Three"})])
    game.tap("key:left")
    game.tap("pad:a")
    game.choose("Mode")
    box = box_of(game)
    game.point(box.right - 245, box.center[1])  # the left arrow
    game.tap("mouse:left")
    assert seen == [3, 1, 2, 1]
    assert "One" in game.texts
    with pytest.raises(ValueError, match="4 is not among the options of 'Mode'"):
        Choice("Mode", 4, options=[1])
