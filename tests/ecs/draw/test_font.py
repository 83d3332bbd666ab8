import os
import subprocess
import sys
import unicodedata
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pygame
import pytest

from ecs import Scene
from ecs.draw import Canvas, Font
from ecs.draw.fonts import Fonts
from ecs.draw.software import SoftwareRenderer
from ecs.draw.typesetting import runs_in_view
from ecs.saves import SaveFormat

SANS = Path(pygame.__file__).parent / "examples/data/sans.ttf"
DEJAVU = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")
BUILT_IN = pytest.mark.parametrize("font", [Font.default(), Font.pixel()], ids=lambda f: f.name)
TITLE = Font.load(SANS)


@pytest.fixture
def dejavu():
    if not (DEJAVU.exists() or os.environ.get("CI")):
        pytest.skip("needs Debian's fonts-dejavu-core")
    return Font.load(DEJAVU)


@pytest.fixture
def blocks(tmp_path):
    """Writes a bitmap font, 8 pixels high, whose letters are blocks of these widths."""

    def write(name, widths):
        lines = ["STARTFONT 2.1", f"FONT {name}", "SIZE 8 72 72", "FONTBOUNDINGBOX 8 8 0 -2"]
        lines += ["STARTPROPERTIES 5", "PIXEL_SIZE 8", "FONT_ASCENT 6", "FONT_DESCENT 2"]
        lines += ['CHARSET_REGISTRY "ISO10646"', 'CHARSET_ENCODING "1"', "ENDPROPERTIES"]
        lines += [f"CHARS {len(widths)}"]
        for letter, w in widths.items():
            lines += ["STARTCHAR c", f"ENCODING {ord(letter)}", "SWIDTH 500 0", f"DWIDTH {w + 1} 0"]
            lines += [f"BBX {w} 4 0 0", "BITMAP", *[f"{0xFF00 >> w & 0xFF:02X}"] * 4, "ENDCHAR"]
        (tmp_path / name).write_text("\n".join([*lines, "ENDFONT", ""]))
        return tmp_path / name

    return write


@pytest.fixture
def ink(picture):
    renderer = SoftwareRenderer()

    def draw(text, font, magnify=1, size=24, **options):
        canvas = Canvas((120, 60))
        canvas.text(text, 10, 20, size=size, font=font, screen=True, **options)
        return picture(canvas, magnify, renderer).rgb[..., 0].T

    return draw


def test_a_letter_comes_from_the_first_font_that_has_it(canvas, blocks):
    font = Font.load(blocks("one.bdf", {"a": 2}), blocks("two.bdf", {"a": 4, "日": 7}))
    assert canvas.measure("a日a", size=8, font=font)[0] == 3 + 8 + 3
    assert canvas.measure("z", size=8, font=font) == canvas.measure("z", size=8, font=Font.pixel())


def test_a_bitmap_font_grows_by_whole_numbers(blocks, ink):
    font = Font.load(blocks("one.bdf", {"a": 2}))
    assert [ink("a", font, size=size).sum() / 255 for size in (4, 8, 15, 16)] == [8, 8, 8, 32]


def test_the_canvas_keeps_its_font_from_frame_to_frame(canvas):
    plain, canvas.font = canvas.measure("Title"), TITLE
    canvas.clear()
    canvas.text("Title", 0, 0)
    assert canvas.items()[0].font is TITLE
    assert canvas.measure("Title") == canvas.measure("Title", font=TITLE) != plain
    assert canvas.measure("Title", font=Font.default()) == plain


def test_a_font_that_is_loaded_again_is_the_same():
    assert Font.load(str(SANS)) is TITLE is not Font.load(SANS, sharp=True)


@pytest.mark.parametrize("data", [b"", b"<html>Not found</html>", SANS.read_bytes()[:500]], ids=len)
def test_a_bad_file_is_named(tmp_path, data):
    (tmp_path / "bad.ttf").write_bytes(data)
    with pytest.raises(ValueError, match=r"cannot read font .*bad\.ttf"):
        Font.load(SANS, tmp_path / "bad.ttf")


def test_what_is_no_usable_font_is_refused(canvas, tmp_path):
    with pytest.raises(FileNotFoundError, match=r"lost\.ttf"):
        Font.load(tmp_path / "lost.ttf")
    (tmp_path / "emoji.ttf").write_bytes(b"\0\1\0\0\0\1" + bytes(6) + b"CBDT" + bytes(12))
    with pytest.raises(ValueError, match="colour pictures"):
        Font.load(tmp_path / "emoji.ttf")
    with pytest.raises(TypeError, match=r"Font\.load"):
        canvas.text("a", 0, 0, font="sans.ttf")


@pytest.mark.parametrize("font", [Font.pixel(), Font.load(SANS, sharp=True)], ids=lambda f: f.name)
@pytest.mark.parametrize("anchor", ["topleft", "center"])
def test_sharp_text_is_the_same_pixels_enlarged(ink, font, anchor):
    options = {"text": "Hi é→\nЖg.", "font": font, "size": 11, "anchor": anchor}
    small = ink(**options)
    np.testing.assert_array_equal(ink(**options, magnify=3), small.repeat(3, 0).repeat(3, 1))
    assert set(ink(**options, magnify=2.5).flat) == set(small.flat) == {0, 255}


@BUILT_IN
def test_equivalent_spellings_look_alike(ink, font):
    for odd, plain in (
        ("1\xa0m", "1 m"),
        ("e\u0301", "é"),
        ("a\u200b\ufe0fb", "ab"),
        ("\u2011", "-"),
    ):
        np.testing.assert_array_equal(ink(odd, font), ink(plain, font))


@BUILT_IN
def test_vietnamese_and_arrows_need_no_set_up(ink, font):
    tones = ["", "\u0300", "\u0301", "\u0303", "\u0309", "\u0323"]
    lower = [unicodedata.normalize("NFC", v + tone) for v in "aăâeêioôơuưy" for tone in tones]
    letters = [*lower, *map(str.upper, lower), *"đĐ←↑→↓⇐⇒", "日"]  # the last is a box
    assert len({ink(letter, font).tobytes() for letter in letters}) == len(letters)


@BUILT_IN
def test_an_accent_leaves_its_letter_where_it_was(ink, font):
    plain, marked = ink("Eo", font), ink("Ệỏ", font)
    assert (marked >= plain).all()
    rows, plain_rows = marked.any(axis=1).nonzero()[0], plain.any(axis=1).nonzero()[0]
    assert rows[0] < plain_rows[0] < plain_rows[-1] < rows[-1]


@BUILT_IN
def test_an_arrow_points_its_way(ink, font):
    for arrow, axis, to_the_end in ("→", 0, True), ("←", 0, False), ("↓", 1, True), ("↑", 1, False):
        thickness = np.trim_zeros(ink(arrow, font).sum(axis))
        assert (thickness.argmax() > len(thickness) / 2) == to_the_end


def test_the_default_font_keeps_its_widths(canvas):
    assert [canvas.measure(text)[0] for text in ("a", "a ", "Hg")] == [11, 17, 26]


def test_a_font_is_kerned_and_joined(canvas, dejavu):
    def width(text):
        return canvas.measure(text, size=40, font=dejavu)[0]

    assert width("AV") < width("A") + width("V") - 1
    assert width("ببب") < 2 * width("ب")


def test_hebrew_starts_on_the_right(ink, dejavu):
    word = ink("למממ", dejavu)
    columns = word[word.any(axis=1).argmax()].nonzero()[0]  # only the first letter is this tall
    assert columns.min() > 10 + Canvas().measure("מממ", size=24, font=dejavu)[0] - 2


def test_tall_marks_do_not_move_the_baseline(ink, dejavu):
    plain, marked = ink("H Z", dejavu), ink("H Z\u0302\u0303\u0304", dejavu)
    assert marked.sum() > plain.sum()
    np.testing.assert_array_equal(marked[:, :30], plain[:, :30])


@pytest.mark.parametrize("font", [TITLE, Font.pixel()], ids=lambda f: f.name)
@pytest.mark.parametrize(
    "text",
    [
        *("\u200b", "\u0301", " ", "\0\ud800", "a" + "\u0301" * 300, "א(\u200d", "🙂", "W" * 999),
        *("ý\u0350", "\u200b\u0301"),
    ],
    ids=lambda text: ascii(text[:3]),
)
def test_any_string_is_safe_in_any_font(ink, font, text):
    assert ink("ok\n" + text, font).any()
    assert ink("ok\n" + text, font, wrap=0, bold=True).any()


def test_tall_marks_are_safe_where_a_space_has_no_width(ink, dejavu):
    assert ink("Z\u0302\u0303\u0304 W", dejavu, size=1).any()


def test_a_sharp_font_is_enlarged_only_so_far(canvas):
    canvas.camera.zoom = 1e5
    canvas.text("WW", 50, 50, size=0.01, font=Font.pixel(), anchor="center")
    (*_, enlarge, grow), *_ = runs_in_view(Fonts(), canvas.items()[0], (100, 100), 1)
    assert (enlarge, grow) == (128, 64)


@pytest.mark.parametrize("close", [pygame.font.quit, pygame.quit])
def test_a_font_outlives_pygame(close):
    fonts = Fonts()
    before = fonts.face(20, False, TITLE).width("again")
    close()
    assert fonts.face(20, False, TITLE).width("again") == before


@dataclass
class Look:
    font: Font


def test_a_digest_does_not_read_a_font():
    def digest(font):
        world = Scene().world
        world.add_resource(Look(font))
        return world.digest()

    assert digest(TITLE) == digest(Font(TITLE.name)) != digest(Font.pixel())


def test_a_font_is_kept_by_name_in_snapshots_and_saves(tmp_path):
    scene, saves = Scene(), SaveFormat("fonts")
    scene.world.add_resource(Look(TITLE))
    scene.restore(scene.snapshot())
    assert scene.world.resource(Look).font is TITLE
    saves.write(scene, tmp_path / "slot")
    assert (tmp_path / "slot").stat().st_size < 5000
    code = f"""
import sys
from {__name__} import *
scene = Scene()
scene.world.add_resource(Look(Font.default()))
SaveFormat("fonts").read(sys.argv[1]).load(scene)
assert scene.world.resource(Look).font is TITLE
"""
    path = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    subprocess.run([sys.executable, "-c", code, tmp_path / "slot"], env=path, check=True)
