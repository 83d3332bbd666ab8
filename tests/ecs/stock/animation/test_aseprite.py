import json

import numpy as np
import pygame
import pytest

from ecs.stock.animation import SpriteSheet
from tests.ecs.stock.animation.art import number, strip


def rect(x, y, w, h):
    return {"x": x, "y": y, "w": w, "h": h}


def export():
    frames = [
        {
            "filename": f"hero {name}.aseprite",
            "frame": rect(4 * place, 0, 4, 4),
            "rotated": False,
            "trimmed": False,
            "spriteSourceSize": rect(0, 0, 4, 4),
            "sourceSize": {"w": 4, "h": 4},
            "duration": 50 * (place + 1),
        }
        for place, name in enumerate(range(8, 12))  # which do not sort as text
    ]
    tags = [{"name": "run", "from": 1, "to": 3, "direction": "forward", "color": "#000000ff"}]
    meta = {"image": "art.png", "size": {"w": 16, "h": 4}, "scale": "1", "frameTags": tags}
    return {"frames": frames, "meta": meta}


@pytest.fixture
def load(tmp_path):
    pixels = strip(4, side=4).pixels.tobytes()
    pygame.image.save(pygame.image.frombytes(pixels, (16, 4), "RGBA"), tmp_path / "art.png")

    def load(data, encoding="utf-8", **options):
        text = data if isinstance(data, str) else json.dumps(data, ensure_ascii=False)
        (tmp_path / "art.json").write_text(text, encoding)
        return SpriteSheet.aseprite(tmp_path / "art.json", **options)

    return load


def test_both_layouts_give_one_sheet(load):
    data = export()
    sheet = load(data)
    assert list(map(number, sheet.frames)) == [0, 1, 2, 3]
    assert (sheet["run"].frames, sheet["run"].durations) == ((1, 2, 3), (0.1, 0.15, 0.2))
    data["frames"] = {each.pop("filename"): each for each in data["frames"]}
    assert load(data) is sheet
    assert load(json.dumps(data, sort_keys=True)) is sheet
    assert load(json.dumps(data).replace("hero 9", "hero 8")) is sheet


@pytest.mark.parametrize(
    ("direction", "repeat", "frames"),
    [
        ("forward", None, "123123123"),
        ("forward", "2", "123123"),
        ("reverse", None, "321321321"),
        ("reverse", "1", "321"),
        ("pingpong", None, "123212321"),
        ("pingpong", "1", "123"),
        ("pingpong", "2", "12321"),
        ("pingpong_reverse", None, "321232123"),
        ("pingpong_reverse", "3", "3212321"),
    ],
)
def test_directions_and_repeats(load, direction, repeat, frames):
    data = export()
    data["meta"]["frameTags"][0] |= {"direction": direction} | (
        {"repeat": repeat} if repeat else {}
    )
    clip = load(data)["run"]
    places = (clip.cycle * 9)[: clip.length or 9]
    assert "".join(str(clip.frames[each]) for each in places) == frames
    assert clip.durations == tuple((each + 1) * 50 / 1000 for each in clip.frames)


@pytest.mark.parametrize("padding", [0, 1])
def test_a_trimmed_frame_is_back_in_its_place(load, padding):
    data, side = export(), 4 - 2 * padding
    data["frames"][2] |= {
        "spriteSourceSize": rect(3, 1, side, side),
        "sourceSize": {"w": 9, "h": 6},
    }
    expected = np.zeros((6, 9), np.uint8)
    expected[1 : 1 + side, 3 : 3 + side] = 2
    pixels = load(data).frames[2].pixels
    assert pixels[..., 0].tolist() == expected.tolist()
    assert (pixels[..., 3] > 0).tolist() == (expected > 0).tolist()


def test_once_and_events(load):
    clip = load(export(), once=["run"], events={"run": {1: "step"}})["run"]
    assert (clip.length, clip.events) == (3, {1: "step"})
    with pytest.raises(ValueError, match="no tag 'rnu'; did you mean 'run'"):
        load(export(), once="rnu")


def test_with_no_tags_there_is_one_clip(load):
    data = export()
    del data["meta"]["frameTags"]
    assert load(data)["default"].frames == (0, 1, 2, 3)


@pytest.mark.parametrize("image", ["C:\\Users\\me\\art.png", "/home/me/art.png", ".\\art.png", ""])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_another_machine(load, image, encoding):
    data = export()
    data["meta"]["image"], data["meta"]["frameTags"][0]["name"] = image, "走る e\u0301"
    assert load(data, encoding)["走る é"].frames == (1, 2, 3)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"meta"', '"mate"', "missing required field `meta`"),
        ("}}", "", "not the JSON of Aseprite"),
        ('"to": 3', '"to": 4', "tag 'run': it spans frames 1 to 4, and there are 4"),
        ('"forward"', '"sideways"', "sideways"),
        ('"duration": 50', '"duration": 0', r"frames\[0\].duration"),
        ('"rotated": false', '"rotated": true', "frame 0 is rotated"),
        ('"x": 12', '"x": 13', "frame 3 reaches outside"),
        ('"w": 16', '"w": 32', "a picture of 32 x 4, but .* is 16 x 4"),
        ('"sourceSize": {"w": 4', '"sourceSize": {"w": 4000000000', "the limit is"),
        ('[{"name"', '[{"name": "run", "from": 0, "to": 0}, {"name"', "two tags are named 'run'"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(load, old, new, message):
    with pytest.raises(ValueError, match=rf"art\.json: .*{message}"):
        load(json.dumps(export()).replace(old, new))
