import pytest

from ecs.draw.graphemes import graphemes


@pytest.mark.parametrize(
    "letters",
    [
        [],
        ["a", " ", "b"],
        ["e\u0323\u0302", "t"],
        ["\u0301", "a"],
        ["क्ष", "त्रि", "य"],
        ["น้ำ", "ที่"],
        ["🇻🇳", "🇯🇵", "👍🏽", "👩\u200d🚀", "!"],
    ],
    ids=ascii,
)
def test_a_letter_keeps_its_marks(letters):
    assert graphemes("".join(letters)) == letters
