import pytest

from ecs.ui import Button, TextField


@pytest.mark.parametrize(
    ("text", "keys", "result"),
    [
        ("abc", "left left", "a|bc"),
        ("abc", "home delete", "|bc"),
        ("abc", "home backspace right end backspace", "ab|"),
        ("cafe\u0301", "backspace", "caf|"),
        ("a👩\u200d🚀", "left", "a|👩\u200d🚀"),
        ("", "left delete backspace right", "|"),
    ],
)
def test_editing_keys(show, text, keys, result):
    game = show([field := TextField("Name", text)])
    for key in keys.split():
        game.tap(f"key:{key}")
    game.type("|")
    assert field.value == result


def test_ctrl_goes_by_words_and_a_held_key_repeats(show):
    game = show([field := TextField("Name", "one two three ")])
    with game.holding("key:ctrl_left"):
        game.tap("key:backspace")
    assert field.value == "one two "
    with game.holding("key:backspace"):
        game.seconds(1)
    assert field.value == ""


def test_letters_do_not_work_the_menu_and_enter_submits(show):
    said = []
    game = show([TextField("Name", on_submit=said.append), Button("OK")])
    for key, letter in ("key:s", "s"), ("key:space", " "):
        game.press(key)
        game.type(letter)
    game.tap("key:enter")
    assert (said, game.focus) == (["s "], "Name")
    game.tap("key:down")
    game.frames()
    assert not game.app.input.wants_text


def test_what_is_pasted_becomes_one_line_that_fits(show):
    game = show([field := TextField("Name", "old", max_length=7, select_all=True)])
    game.type("a\r\nb\x00\tcdefgh")
    assert field.value == "a b cde"


def test_a_composition_is_shown_and_has_the_keys_until_it_is_typed(show):
    game = show([field := TextField("Name", "ab")])
    game.tap("key:left")
    game.app.input.compose_text("ni")
    game.tap("key:backspace")
    assert "anib" in game.texts
    assert field.value == "ab"
    x, y, *_ = game.app.input.caret
    assert game.scene.ui.focused.box.holds(x, y)
    game.type("你")
    assert "a你b" in game.texts
    assert game.app.input.caret[0] > x


def test_a_long_text_scrolls_to_its_caret_and_a_click_places_that(show):
    game = show([field := TextField("", "start" + " and on" * 20 + " end")])
    assert any(text.endswith("on end") and "start" not in text for text in game.texts)
    game.tap("key:home")
    game.frames()
    assert any(text.startswith("start") for text in game.texts)
    x, y, *_ = game.app.input.caret
    game.point(x + game.app.canvas.measure("start", size=24)[0], y)
    game.tap("mouse:left")
    game.type("!")
    assert field.value.startswith("start! and")


def test_the_pointer_does_not_take_the_focus_from_a_field(show):
    game = show([TextField("Name"), Button("OK")])
    [button] = [node for node in game.scene.ui.nodes if node.label == "OK"]
    game.point(*button.box.center)
    game.frames()
    assert game.focus == "Name"


def test_a_pad_alone_can_type(show):
    state, said = {"name": ""}, []

    def rows():
        put = lambda text: state.update(name=text)  # noqa: E731
        return [TextField("Name", state["name"], put, on_submit=said.append)]

    game = show(rows)

    def tap(buttons):
        for button in buttons.split():
            game.tap(f"pad:{button}")

    tap("a dpad_down a a x dpad_right a dpad_down dpad_down dpad_down a")
    assert game.focus == "Shift"
    tap("dpad_up a")
    assert state["name"] == "qwZ"
    game.tap("pad:b")
    assert (game.focus, said) == ("Name", [])


def test_a_mouse_alone_can_type(show):
    said = []
    game = show([TextField("Name", on_submit=said.append)])
    box = game.scene.ui.focused.box
    game.point(box.right - 20, box.center[1])
    game.tap("mouse:left")
    for key in "Shift", "A", "Space", "Shift", "é", "é", "Erase", "Done":
        game.choose(key)
    assert said == ["A é"]
    assert "Title" in game.texts


def test_typing_and_editing_keep_their_order_through_a_long_frame(show):
    game = show([field := TextField("Name")])
    for each in "ab", "key:backspace", "c", "key:left", "key:shift_left", "D", "key:end", "e":
        if ":" in each:
            game.press(each)
            game.release(each)
        else:
            game.app.input.type_text(each)
    game.frames(4)
    assert field.value == "aDce"
