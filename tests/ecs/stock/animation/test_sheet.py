import numpy as np
import pytest

from ecs import Image, World
from ecs.stock.animation import Animation, Clip, SpriteSheet
from tests.ecs.stock.animation.art import number, strip


@pytest.mark.parametrize("far_margin", [0, 2])
def test_a_grid_with_a_margin_and_spacing(far_margin):
    pixels = np.full((2 + 3 + 1 + 3 + far_margin, 2 + 4 * 3 + 2 + far_margin, 4), 99, np.uint8)
    for cell in range(6):
        y, x = 2 + cell // 3 * 4, 2 + cell % 3 * 5
        pixels[y : y + 3, x : x + 4] = cell
    picture = Image("grid", pixels, density=2, sharp=True)
    sheet = SpriteSheet.grid(picture, 4, 3, margin=2, spacing=1)
    assert [np.unique(each.pixels).tolist() for each in sheet.frames] == [[n] for n in range(6)]
    assert {(each.size, each.sharp) for each in sheet.frames} == {((2, 1.5), True)}
    assert sheet["default"].frames == tuple(range(6))


def test_a_sheet_may_be_loaded_again_and_others_may_share_its_name():
    def load(green, frames):
        return SpriteSheet.grid(strip(4, "sheet.png", green), 2, 2, {"walk": frames})

    sheets = [load(0, [0]), load(0, [0]), load(0, [1]), load(9, [0])]
    world = World()
    clips = [world.get(world.spawn(Animation(each["walk"])), Animation).clip for each in sheets]
    assert [sheets.index(each.sheet) for each in clips] == [0, 0, 2, 3]
    assert number(sheets[2].frames[1]) == 1


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: SpriteSheet.grid(strip(4), 2, 3), "8 x 2, which makes 0 frames of 2 x 3"),
        (lambda: SpriteSheet.grid(strip(4), 0, 2), "w must be finite and above 0"),
        (lambda: SpriteSheet.grid(strip(4), 2.5, 2), "w must be an integer"),
        (lambda: SpriteSheet.grid(strip(4), 2, 2, margin=-1), "margin must be"),
        (lambda: SpriteSheet.grid(strip(2, side=200), 1, 1), "from 1 to 65536"),
        (lambda: SpriteSheet.grid(strip(4), 2, 2, {"a": [4]}), "'a' shows frame 4, but .* 0 to 3"),
        (lambda: SpriteSheet.grid(strip(4), 2, 2, {"a": 3}), "a list or a range"),
        (lambda: Clip([]), "at least one frame"),
        (lambda: Clip([0], fps=0), "fps must be"),
        (lambda: Clip([0], fps=1e9), "must last at least"),
        (lambda: Clip([0, 1], durations=[1]), "2 frames need 2 durations"),
        (lambda: Clip([0], repeat=0), "repeat must be from 1"),
        (lambda: Clip([8, 9], events={9: "hit"}), "a place in the clip, from 0 to 1"),
    ],
)
def test_mistakes(make, message):
    with pytest.raises((TypeError, ValueError), match=message):
        make()
