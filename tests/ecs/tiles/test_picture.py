"""The engine's picture of a map is tmxrasterizer's."""

import numpy as np
import PIL.Image
import pytest

from ecs import App, Canvas, Image, Position, Sprite, SpritePlugin
from ecs.testing import Harness
from ecs.tiles import TileMap
from tests.ecs.tiles.rig import (
    BACKDROP,
    COMPRESSORS,
    D,
    X,
    Y,
    as_json,
    chunked,
    drawn,
    layer,
    needs_tiled,
    noise,
    objects,
    pixels_of,
    props,
    rasterized,
    scene_of,
    sheet,
    tag,
    write,
)

FLIPS = [x | y | d for d in (0, D) for y in (0, Y) for x in (0, X)]
GIDS = [[1, 2 | X, 0, 4], [5 | D, 0, 7 | Y, 8], [9, 10, 11 | X | Y | D, 12]]
ANIMATION = tag(
    "tile",
    tag("animation", tag("frame", tileid=3, duration=100), tag("frame", tileid=5, duration=250)),
    id=0,
)


def assert_as_tiled_draws(file, tolerance=0, corner=(0, 0)):
    expected = rasterized(file)
    for each in file, as_json(file):
        picture = drawn(TileMap.load(each), (*corner, *expected.shape[1::-1]))
        assert abs(picture - expected).max() <= tolerance, each.suffix


def shown(scene, size=(64, 48)):
    app = App(size=size)
    app.canvas.background = BACKDROP
    scene.camera.x, scene.camera.y = size[0] / 2, size[1] / 2
    app.push(scene)
    game = Harness(app)
    game.frames()
    return game


@needs_tiled
def test_every_encoding_and_flip(tmp_path):
    layers = []
    for row, encoding in enumerate(["csv", "xml", *COMPRESSORS]):
        gids = np.zeros((6, 8), int)
        gids[row] = [row + 1 | flips for flips in FLIPS]
        layers.append(layer(gids, encoding=encoding))
    file = write(tmp_path, sheet(), *layers, size=(8, 6))
    assert TileMap.load(file).size == (128, 96)
    assert_as_tiled_draws(file)


@needs_tiled
def test_an_external_tileset_with_a_margin_spacing_and_a_colour_key(tmp_path):
    pixels = noise(tmp_path / "art/keyed.png", 59, 41)[..., :3]
    pixels[::3] = 255, 0, 255
    PIL.Image.fromarray(pixels).convert("P").save(tmp_path / "art/keyed.png")
    keyed = sheet(source="keyed.png", trans="ff00ff", margin=3, spacing=2, name="keyed")
    (tmp_path / "art/keyed.tsx").write_text(keyed)
    external = tag("tileset", firstgid=13, source="art/keyed.tsx")
    above = layer([[13, 14, 15, 16], [17, 18 | X, 0, 0], [0, 0, 0, 0]])
    assert_as_tiled_draws(write(tmp_path, sheet(), external, layer(GIDS), above))


@needs_tiled
@pytest.mark.parametrize("order", ["right-down", "left-up"])
def test_oversized_tiles_of_a_collection_overlap_in_the_render_order(tmp_path, order):
    tiles = []
    for tile_id, size in {0: (40, 24), 3: (7, 33), 9: (10, 6)}.items():
        noise(tmp_path / f"{tile_id}.png", *size, holes=True)
        tiles.append(tag("tile", tag("image", source=f"{tile_id}.png"), id=tile_id))
    offset = tag("tileoffset", x=-5, y=3)
    collection = tag("tileset", offset, *tiles, firstgid=1, name="c", tilewidth=40, tileheight=33)
    gids = [[number | flips for flips in FLIPS] for number in (1, 4, 10, 1, 4)]
    file = write(tmp_path, collection, layer(gids), size=(8, 5), renderorder=order)
    assert_as_tiled_draws(file)
    tile_map = TileMap.load(file)
    assert np.array_equal(drawn(tile_map, (70, 20, 10, 10)), drawn(tile_map)[20:30, 70:80])


@needs_tiled
def test_groups_pass_on_their_offset_opacity_tint_and_visibility(tmp_path):
    noise(tmp_path / "sheet.png", 64, 48, holes=True)  # Tiled 1.8 cannot fade an opaque one by tint
    noise(tmp_path / "cloud.png", 21, 13, holes=True)
    cloud = tag("imagelayer", tag("image", source="cloud.png"), offsetx=9, offsety=4)
    inner = tag("group", layer(GIDS, offsetx=-7, tintcolor="#80ffc0"), cloud, offsety=5)
    outer = tag("group", inner, opacity=0.5, tintcolor="#c0ff8040", offsetx=3)
    hidden = tag("group", layer(np.ones((3, 4))), visible=0)
    file = write(tmp_path, sheet(), layer(GIDS[::-1]), outer, hidden, tag("imagelayer"))
    assert_as_tiled_draws(file, tolerance=8, corner=(-4, 0))  # software has 32 opacities


@needs_tiled
def test_image_layers_repeat(tmp_path):
    noise(tmp_path / "sky.png", 5, 7)
    noise(tmp_path / "hills.png", 23, 10, holes=True)
    sky = tag("imagelayer", tag("image", source="sky.png"), repeatx=1, repeaty=1, offsetx=2)
    hills = tag("imagelayer", tag("image", source="hills.png"), repeatx=1, offsetx=6, offsety=20)
    assert_as_tiled_draws(write(tmp_path, sheet(), sky, hills, layer(GIDS)))


@needs_tiled
@pytest.mark.parametrize("encoding", ["xml", "zstd"])
def test_an_infinite_map_starts_at_the_origin(tmp_path, encoding):
    square = np.arange(256).reshape(16, 16) % 13
    first = chunked({(-32, -16): square, (0, 0): square.T}, encoding)
    second = chunked({(-16, 0): square[::-1]}, encoding)
    door = objects(tag("object", tag("point"), id=1, name="door", x=-500, y=10), visible=0)
    file = write(tmp_path, sheet(), first, second, chunked({}, encoding), door, infinite=1)
    tile_map = TileMap.load(file)
    assert tile_map.size == (48 * 16, 32 * 16)
    assert (tile_map.object("door").x, tile_map.object("door").y) == (12, 266)
    assert_as_tiled_draws(file)


@needs_tiled
def test_animated_tiles(tmp_path):
    file = write(tmp_path, sheet(ANIMATION), layer([[1, 1 | D, 2, 1 | X]] * 3))
    for milliseconds in 50, 120, 349, 380:
        expected = rasterized(file, "--advance-animations", str(milliseconds))
        assert np.array_equal(drawn(TileMap.load(file), seconds=milliseconds / 1000), expected)


@needs_tiled
def test_tile_objects_with_no_class_are_scenery(tmp_path):
    centred = sheet(firstgid=13, name="centred", objectalignment="center")
    things = objects(
        tag("object", id=1, gid=2 | X, x=12, y=28, width=16, height=16),
        tag("object", id=2, gid=3, x=4, y=20),
        tag("object", id=3, gid=14, x=44, y=10, width=32, height=16),
        tag("object", id=4, gid=5, x=30, y=30, width=16, height=16, rotation=90),
        tag("object", id=5, gid=6, x=0, y=48, visible=0),
    )
    file = write(tmp_path, sheet(), centred, things)
    assert np.array_equal(pixels_of(shown(scene_of(file)).app.canvas), rasterized(file))


@pytest.mark.parametrize("parallax", [1, 0.5])
def test_only_scenery_near_the_view_reaches_the_canvas(tmp_path, monkeypatch, parallax):
    size = {"width": 40, "height": 16, "rotation": 30}
    trees = [tag("object", id=n + 1, gid=1, x=9 * n, y=20, **size) for n in range(500)][::-1]
    layers = sheet(ANIMATION), objects(*trees, parallaxx=parallax, draworder="index")
    game, counts = shown(scene_of(write(tmp_path, *layers, size=(300, 3)))), []
    canvas, sprites = game.app.canvas, Canvas.sprites
    monkeypatch.setattr(
        Canvas, "sprites", lambda *args, **kw: (counts.append(len(args[2])), sprites(*args, **kw))
    )
    game.scene.camera.x = -999
    game.frames()
    game.scene.camera.x = 2000
    game.frames()
    picture = pixels_of(canvas)
    monkeypatch.setattr("ecs.tiles.painter._view", lambda *_: (-1e4, -1e4, 1e4, 1e4))
    game.frames()
    assert counts[0] == 0 < counts[1] < 20 < counts[2] == 500
    assert np.array_equal(pixels_of(canvas), picture)


def test_tiles_can_be_fitted_to_the_grid(tmp_path):
    pixels = noise(tmp_path / "wide.png", 16, 8)[..., :3]
    wide = {"source": "wide.png", "tileheight": 8, "tilerendersize": "grid"}
    fitted = sheet(firstgid=2, name="fitted", fillmode="preserve-aspect-fit", **wide)
    picture = drawn(TileMap.load(write(tmp_path, sheet(**wide), fitted, layer([[1, 2]]))))
    assert np.array_equal(picture[:16, :16], pixels.repeat(2, axis=0))
    assert np.array_equal(picture[4:12, 16:32], pixels)


def test_a_collections_tile_can_be_part_of_an_image(tmp_path):
    pixels = noise(tmp_path / "atlas.png", 40, 40)[..., :3]
    tile = tag("tile", tag("image", source="atlas.png"), id=0, x=3, y=5, width=12, height=16)
    file = write(tmp_path, tag("tileset", tile, firstgid=1), layer([[1]]))
    assert np.array_equal(drawn(TileMap.load(file))[:16, :12], pixels[5:21, 3:15])


def test_parallax_slides_a_layer_by_the_cameras_distance_from_the_origin(tmp_path):
    plain = TileMap.load(write(tmp_path, sheet(), layer(GIDS)))
    group = tag("group", layer(GIDS, parallaxx=0.5, parallaxy=0), parallaxx=0.5)
    far = TileMap.load(write(tmp_path, sheet(), group, parallaxoriginx=32, parallaxoriginy=24))
    assert np.array_equal(drawn(far), drawn(plain))
    assert np.array_equal(drawn(far, (100, 900, 64, 48)), drawn(plain, (25, 0, 64, 48)))


def test_animation_follows_the_scenes_time(tmp_path):
    file = write(tmp_path, sheet(ANIMATION), layer(np.ones((3, 4))))
    first, second = (drawn(TileMap.load(file), seconds=each) for each in (0, 0.1))
    game = shown(scene_of(file))
    start = game.scene.snapshot()
    game.scene.time.freeze_for(0.2)
    game.seconds(0.2)
    assert np.array_equal(pixels_of(game.app.canvas), first)
    game.seconds(0.2)
    assert np.array_equal(pixels_of(game.app.canvas), second)
    game.scene.restore(start)
    game.frames()
    assert np.array_equal(pixels_of(game.app.canvas), first)


def test_layers_above_the_last_object_layer_cover_sprites(tmp_path):
    file = write(
        tmp_path,
        sheet(),
        objects(),
        layer([[1, 0, 0, 0]]),
        layer([[0, 1, 0, 0]], props(layer=5)),
        objects(tag("object", id=1, gid=1, x=48, y=16)),
        layer([[0, 0, 1, 0]]),
    )
    scene = scene_of(file)
    scene.add_plugin(SpritePlugin())
    scene.world.spawn(Position(32, 24), Sprite(Image.rect(80, 80)))
    picture = pixels_of(shown(scene).app.canvas)
    assert [(picture[:16, x : x + 16] == 255).all() for x in (0, 16, 32, 48)] == [1, 0, 0, 1]


def test_the_plugin_paints_the_background_colour(tmp_path):
    game = shown(scene_of(write(tmp_path, backgroundcolor="#336699")))
    assert (pixels_of(game.app.canvas) == (0x33, 0x66, 0x99)).all()
