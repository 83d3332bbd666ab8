import pytest

from ecs.devtools.widgets.line_editor import LineEditor


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("7", "7"),
        ("backspace 7", "7"),
        ("end 7", "1237"),
        ("left left 7 delete", "173"),
        ("home backspace left delete 7", "723"),
        ("right right backspace delete", "12"),
    ],
)
def test_typing_replaces_what_it_began_with_unless_the_caret_has_moved(keys, text):
    editor = LineEditor("123")
    for key in keys.split():
        (editor.type if key.isdigit() else editor.press)(key)
    assert editor.text == text
