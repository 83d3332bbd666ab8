from functools import partial
from itertools import combinations

import pytest

from ecs import Camera, Canvas
from ecs.draw.items import Rect
from ecs.input import Input
from ecs.ui import (
    UI,
    Box,
    Button,
    Choice,
    Custom,
    Grid,
    Label,
    Panel,
    Pen,
    Row,
    ScrollList,
    Slider,
    Space,
    TextField,
    Theme,
    Toggle,
)


def boxes(content):
    ui = UI()
    ui.paint(Pen(Canvas(), Theme(gap=10)), content)
    return {node.label: node.box for node in ui.nodes if node.label}


def test_a_row_shares_its_width():
    at = Box(0, 0, 420, 30)
    assert boxes(Row([Button("a"), Button("long", width=100), Button("longer")], at=at)) == {
        "a": (0, 0, 150, 30),
        "long": (160, 0, 100, 30),
        "longer": (270, 0, 150, 30),
    }
    pushed = boxes(Row([Space(grow=True), Button("a")], at=at))["a"]
    assert pushed.right == 420
    assert pushed.w < 60


@pytest.mark.parametrize("size", [(1280, 720), (320, 180), (160, 144), (360, 640), (8, 8)])
def test_rows_stay_on_the_canvas_and_apart_whatever_their_text(show, size):
    long = "A label that goes on and on " * 30
    rows = [Button(long, hint=long), Toggle(long), Slider(long), TextField(long, long)]
    game = show([*rows, Choice(long, long, options=[long]), Label(long), Label(long, long)], size)
    for _ in range(8):
        game.tap("key:down")
        placed = [node.box for node in game.scene.ui.nodes if node.label]
        assert all(0 <= box.x <= box.right <= size[0] for box in placed) or size == (8, 8)
        assert all(0 <= box.y <= box.bottom <= size[1] for box in placed) or size == (8, 8)
        assert all(above.bottom <= below.y for above, below in combinations(placed, 2))


def test_arrows_move_through_a_grid(show):
    game = show([Grid([Button(each) for each in "abcdefg"], 3)])
    seen = []
    for key in ["right", "down", "right", "right", "down", "up", "left"]:
        game.tap(f"key:{key}")
        seen.append(game.focus)
    assert "".join(seen) == "befdgdf"


def test_a_huge_list_makes_only_the_rows_in_view(show):
    made = []
    game = show([ScrollList(range(10**9), lambda n: made.append(n) or Button(str(n)))])
    game.tap("key:end")
    assert game.focus == "999999999"
    assert len(set(made)) < 50


@pytest.mark.parametrize(("on", "back"), [("key:down", "key:up"), ("key:tab", None)])
def test_keys_reach_every_row_of_a_long_menu_in_order(show, on, back):
    labels = [str(n) for n in range(14)]
    game = show([Label("Heading"), *map(Button, labels)], (320, 180))
    seen = []
    for _ in labels:
        seen.append(game.focus)
        game.tap(on)
    assert [*seen, game.focus] == [*labels, "0"]
    assert "Heading" in game.texts
    if back:
        game.tap(back)
        assert game.focus == "13"


def test_keys_scroll_a_list_of_labels_and_then_leave_it(show):
    game = show([ScrollList([Label(f"line {n}") for n in range(12)]), Button("Back")], (320, 180))
    seen = set()
    for _ in range(12):
        if game.focus != "Back":
            game.tap("pad:dpad_down")
            seen.update(game.texts)
    assert game.focus == "Back"
    assert "line 11" in seen


def test_the_wheel_the_bar_and_the_page_keys_scroll(show):
    chosen = []
    game = show({str(n): partial(chosen.append, n) for n in range(30)})
    game.choose("29")
    game.choose("0")
    assert chosen == [29, 0]
    game.tap("key:page_down")
    assert "0" not in game.texts
    [box] = [node.box for node in game.scene.ui.nodes if isinstance(node.widget, ScrollList)]
    game.point(box.right - 1, box.bottom - 1)
    game.tap("mouse:left")
    assert "29" in game.texts
    assert chosen == [29, 0]


def test_a_log_follows_its_end_until_it_is_scrolled_back(show):
    lines = [str(n) for n in range(50)]
    game = show([ScrollList(lines, Label, follow=True)])
    lines.append("new")
    game.frames()
    assert "new" in game.texts
    game.tap("key:page_up")
    lines.append("newer")
    game.frames()
    assert "newer" not in game.texts


def test_the_focus_follows_a_key_and_survives_the_loss_of_its_row(show):
    names = ["b", "c", "d"]
    game = show(lambda: [Button(name, key=name) for name in names])
    game.tap("key:down")
    names.insert(0, "a")
    game.frames()
    assert game.focus == "c"
    names.remove("c")
    game.frames()
    assert game.focus in ("b", "d")


def test_a_ui_runs_with_no_scene_and_through_a_camera():
    canvas, devices, clicks = Canvas((320, 180)), Input(), []
    canvas.begin_scene(Camera(640, 360, 0.25))
    pen, ui = Pen(canvas, Theme(size=13), screen=False), UI(keys=False)
    assert pen.area == (0, 0, 1280, 720)
    button = Button("Go", partial(clicks.append, 1), on_alternate=partial(clicks.append, 2))
    bar = Custom(lambda pen, node: pen.fill(node.box, 0xABCDEF))
    panel = Panel([button, bar], at=Box(400, 400, 200, 100), padding=0)
    devices.move_pointer(110, 102)
    for control in "mouse:left", "mouse:right", "key:enter":
        devices.set_control(control, 1)
        devices.set_control(control, 0)
        ui.handle(pen, panel, devices.begin_frame(), 0.01)
    ui.paint(pen, panel)
    assert clicks == [1, 2]
    assert ui.uses("mouse:left", (110, 120))
    assert not ui.uses("mouse:left", (90, 120))
    assert [
        each.x for each in canvas.items() if isinstance(each, Rect) and each.color == 0xABCDEF
    ] == [100]
