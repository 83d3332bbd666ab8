"""What older versions of our libraries got wrong. `.ci/run` repeats these at the lowest allowed."""

import io

import numpy as np
import PIL.Image
import pytest
import soundfile
from typer.main import get_command
from typer.testing import CliRunner

from ecs import Image
from ecs.i18n import Template, load_languages, ngettext
from hitstop.cli import app


def commands(command, *words):
    yield words
    for name, each in getattr(command, "commands", {}).items():
        yield from commands(each, *words, name)


@pytest.mark.parametrize("words", list(commands(get_command(app))), ids=" ".join)
def test_every_command_prints_its_help_and_refuses_an_unknown_option(words):
    helped, refused = (CliRunner().invoke(app, [*words, flag]) for flag in ("--help", "--nope"))
    assert (helped.exit_code, "Usage:" in helped.output) == (0, True)
    assert (refused.exit_code, "--nope" in refused.output) == (2, True)


@pytest.mark.parametrize("command", ["explain", "replay", "new mod"])
def test_a_missing_argument_is_asked_for(command):
    result = CliRunner().invoke(app, command)
    assert (result.exit_code, "Missing argument" in result.output) == (2, True)


@pytest.mark.parametrize(
    ("mode", "key"),
    [
        *((mode, None) for mode in ("1", "L", "LA", "P", "RGB", "RGBA")),
        *(("1", 0), ("L", 0), ("L", 90), ("P", 0), ("RGB", (90, 90, 90))),
    ],
)
def test_each_kind_of_png_reads_as_pillow_reads_it(mode, key):
    shades = PIL.Image.fromarray(np.array([[0, 90], [180, 255]], np.uint8))
    shades.convert(mode).save(file := io.BytesIO(), "png", transparency=key)
    expected = np.array(PIL.Image.open(file).convert("RGBA"))
    pixels, seen = Image.load("shades", io.BytesIO(file.getvalue())).pixels, expected[..., 3] > 0
    assert pixels[..., 3].tolist() == expected[..., 3].tolist()
    assert pixels[seen].tolist() == expected[seen].tolist()


def test_babel_writes_a_template_that_it_reads_back(tmp_path):
    (template := Template()).add_source("game.py", b'ngettext("{count} a", "{count} b", n)')
    template.save(file := tmp_path / "de.po")
    file.write_text(file.read_text().replace('] ""', '] "{count} c"'))
    load_languages(tmp_path)[0].activate()
    assert ngettext("{count} a", "{count} b", 2) == "2 c"


def test_soundfile_comes_with_every_format_that_we_promise():
    assert {"WAV", "OGG", "FLAC", "MP3"} <= soundfile.available_formats().keys()
