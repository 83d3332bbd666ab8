"""Writes small Tiled maps, and draws them with the engine and with Tiled's own tools."""

import base64
import gzip
import os
import shutil
import subprocess
import zlib
from xml.sax.saxutils import quoteattr

import numpy as np
import PIL.Image
import pygame
import pytest

from ecs import Camera, Canvas, Scene
from ecs.draw.software import SoftwareRenderer
from ecs.tiles import TileMap, TileMapPlugin, Tiles
from ecs.tiles.tiled.layer_data import zstd

X, Y, D = 1 << 31, 1 << 30, 1 << 29  # the flips of a gid
BACKDROP = 0x204060
COMPRESSORS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}
_TYPES = {bool: "bool", int: "int", float: "float", str: "string"}

needs_tiled = pytest.mark.skipif(
    not shutil.which("tmxrasterizer") and os.environ.get("CI") != "true",
    reason="Tiled is not installed",
)


def tag(element, /, *children, **attributes):
    pairs = "".join(f" {k.rstrip('_')}={quoteattr(str(v))}" for k, v in attributes.items())
    return f"<{element}{pairs}>{''.join(children)}</{element}>"


def props(**values):
    """A tuple is a type and a value."""
    typed = {k: v if type(v) is tuple else (_TYPES[type(v)], v) for k, v in values.items()}
    spelt = {k: (t, str(v).lower() if t == "bool" else v) for k, (t, v) in typed.items()}
    return tag(
        "properties", *(tag("property", name=k, type=t, value=v) for k, (t, v) in spelt.items())
    )


def noise(file, width, height, *, holes=False):
    """An image whose every pixel differs, so that any flip or shift shows."""
    random = np.random.default_rng([width, height, len(file.name)])
    pixels = random.integers(0, 256, (height, width, 4), np.uint8)
    pixels[..., 3] = 255 * (pixels[..., 3] > 80) if holes else 255
    file.parent.mkdir(exist_ok=True)
    PIL.Image.fromarray(pixels).save(file)
    return pixels


def sheet(*tiles, source="sheet.png", trans=None, **attributes):
    image = tag("image", source=source, **({"trans": trans} if trans else {}))
    attributes = {"firstgid": 1, "name": "sheet", "tilewidth": 16, "tileheight": 16} | attributes
    return tag("tileset", image, *tiles, **attributes)


def cells(gids, encoding):
    gids = np.array(gids, "<u4")
    if encoding == "xml":
        return "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in gids.flat)
    if encoding == "csv":
        return "\n" + ",\n".join(",".join(map(str, row)) for row in gids.tolist()) + "\n"
    return f"\n  {base64.b64encode(COMPRESSORS[encoding](gids.tobytes())).decode()}\n "


def data(text, encoding):
    if encoding in COMPRESSORS:
        return tag(
            "data", text, encoding="base64", **({"compression": encoding} if encoding else {})
        )
    return tag("data", text, **({"encoding": "csv"} if encoding == "csv" else {}))


def layer(gids, *children, encoding="csv", name="ground", **attributes):
    height, width = np.shape(gids)
    body = data(cells(gids, encoding), encoding)
    return tag("layer", *children, body, name=name, width=width, height=height, **attributes)


def chunked(chunks, encoding="csv", **attributes):
    parts = (
        tag("chunk", cells(gids, encoding), x=x, y=y, width=len(gids[0]), height=len(gids))
        for (x, y), gids in chunks.items()
    )
    return tag("layer", data("".join(parts), encoding), width=4, height=3, **attributes)


def objects(*children, name="things", **attributes):
    return tag("objectgroup", *children, name=name, **attributes)


def write(folder, *children, size=(4, 3), name="map.tmx", **attributes):
    if not (folder / "sheet.png").exists():
        noise(folder / "sheet.png", 64, 48)
    attributes = {
        "version": "1.8", "orientation": "orthogonal", "width": size[0], "height": size[1],
        "tilewidth": 16, "tileheight": 16,
    } | attributes  # fmt: skip
    text = '<?xml version="1.0" encoding="UTF-8"?>\n' + tag("map", *children, **attributes)
    (folder / name).write_text(text, "utf-8")
    return folder / name


def scene_of(file, spawn=None):
    scene = Scene()
    scene.add_plugin(TileMapPlugin(TileMap.load(file), spawn))
    return scene


def tiles_of(scene):
    return scene.world.resource(Tiles)


def run_tiled(folder, *command):
    homes = ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR")
    env = os.environ | {"QT_QPA_PLATFORM": "offscreen"} | dict.fromkeys(homes, str(folder))
    subprocess.run(command, env=env, check=True, capture_output=True)


def as_json(file):
    run_tiled(file.parent, "tiled", "--export-map", "json", file, file.with_suffix(".tmj"))
    return file.with_suffix(".tmj")


def rasterized(file, *options):
    run_tiled(file.parent, "tmxrasterizer", "--no-smoothing", *options, file, file.parent / "r.png")
    with PIL.Image.open(file.parent / "r.png") as picture:
        backdrop = PIL.Image.new("RGBA", picture.size, f"#{BACKDROP:06x}")
        return np.array(PIL.Image.alpha_composite(backdrop, picture.convert("RGBA")), int)[..., :3]


def canvas_on(left, top, width, height):
    canvas = Canvas((width, height), BACKDROP)
    canvas.camera = Camera(left + width / 2, top + height / 2)
    return canvas


def pixels_of(canvas):
    surface = pygame.Surface(canvas.size, depth=32)
    SoftwareRenderer().render(canvas, surface)
    return pygame.surfarray.array3d(surface).swapaxes(0, 1).astype(int)


def drawn(tile_map, view=None, seconds=0):
    canvas = canvas_on(*view or (0, 0, *tile_map.size))
    tile_map.draw(canvas, seconds)
    return pixels_of(canvas)
