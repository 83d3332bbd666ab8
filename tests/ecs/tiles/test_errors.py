"""A map that cannot be used says why."""

import base64
import json
import random
import tracemalloc

import pytest

from ecs.tiles import TileMap, TileMapError
from ecs.tiles.tiled import images
from tests.ecs.tiles.rig import (
    COMPRESSORS,
    chunked,
    data,
    drawn,
    layer,
    objects,
    props,
    sheet,
    tag,
    write,
)

GROUND = [[1, 2, 3, 4]] * 3


def raw_layer(text, encoding):
    text = base64.b64encode(text).decode() if isinstance(text, bytes) else text
    return tag("layer", data(text, encoding), name="ground", width=4, height=3)


FAR = tag("tile", objects(tag("object", x=0, y=0, width=1e8, height=1e8)), id=0)
BAD_FRAME = tag("tile", tag("animation", tag("frame", tileid=99, duration=1)), id=0)
FAULTS = [
    ("isometric, and only orthogonal", [], {"orientation": "isometric"}),
    ("hexagonal, and only orthogonal", [], {"orientation": "hexagonal"}),
    ("tilewidth", [], {"tilewidth": 0}),
    ("'sheet': the image .*gone.png: there is no such file", [sheet(source="gone.png")], {}),
    ("the image .*map.tmx: cannot read", [sheet(source="map.tmx")], {}),
    (
        "'sky': the image .*gone.png",
        [tag("imagelayer", tag("image", source="gone.png"), name="sky")],
        {},
    ),
    ("the tileset .*gone.tsx: there is no", [tag("tileset", firstgid=1, source="gone.tsx")], {}),
    ("a 'map', not a Tiled tileset", [tag("tileset", firstgid=1, source="map.tmx")], {}),
    ("object 3: the template .*gone.tx", [objects(tag("object", id=3, template="gone.tx"))], {}),
    ("object 3: it shows tile 5", [objects(tag("object", id=3, gid=5))], {}),
    ("object 3: .*x", [objects(tag("object", id=3, x="nan"))], {}),
    ("tile 0: its animation shows tile 99", [sheet(BAD_FRAME)], {}),
    ("'ground': the cell 1, 0 holds tile 13", [sheet(), layer([[1, 13]])], {}),
    ("'ground': the property 'solid'", [sheet(), layer(GROUND, props(solid="maybe"))], {}),
    ("'red' is not a colour", [sheet(), layer(GROUND, tintcolor="red")], {}),
    ("should have 12 cells, but its data holds 2", [raw_layer("0,0", "csv")], {}),
    ("'ground': its data is damaged", [raw_layer("0,x", "csv")], {}),
    ("its data is damaged", [raw_layer("0,-1", "csv")], {}),
    ("its data is damaged", [raw_layer("AA!A", "")], {}),
    ("its data is damaged", [raw_layer(b"nonsense", "zstd")], {}),
    ("it is cut short", [raw_layer(COMPRESSORS["gzip"](bytes(48))[:-5], "gzip")], {}),
    ("100,000 by 100,000 tiles.* over the limit", [], {"size": (100_000, 100_000)}),
    ("over the limit", [tag("layer", width=10**6, height=10**6)], {}),
    ("over the limit", [chunked({(0, 0): [[0]], (-(10**6), 10**6): [[0]]})], {"infinite": 1}),
    ("limit of 262,144 different tiles", [sheet(firstgid=2**18)], {}),
    ("limit of 256 cells", [sheet(FAR), layer(GROUND)], {}),
    ("nested too deeply", ["<group>" * 5000 + "</group>" * 5000], {}),
]


@pytest.mark.parametrize(("message", "children", "attributes"), FAULTS, ids=[f[0] for f in FAULTS])
def test_a_fault_names_the_file_and_the_cause(tmp_path, message, children, attributes):
    with pytest.raises(TileMapError, match=f"map.tmx: .*{message}"):
        TileMap.load(write(tmp_path, *children, **attributes))


@pytest.mark.parametrize("name", ["map.tmx", "map.tmj"])
@pytest.mark.parametrize("content", [b"", b"\x89PNG\xff", b"[]", b"<map", b"{}", b"<map/>"])
def test_what_is_no_map(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(TileMapError, match=f"{name}: it is .*map"):
        TileMap.load(tmp_path / name)


def test_a_missing_map(tmp_path):
    with pytest.raises(TileMapError, match=r"gone\.tmx: there is no such file"):
        TileMap.load(tmp_path / "gone.tmx")


def test_images_have_a_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(images, "MOST_PIXELS", 1000)
    with pytest.raises(TileMapError, match="limit of 1,000 pixels"):
        TileMap.load(write(tmp_path, sheet()))


@pytest.mark.parametrize("compression", ["zlib", "gzip", "zstd"])
def test_no_more_is_decompressed_than_the_layer_holds(tmp_path, compression):
    file = write(tmp_path, raw_layer(COMPRESSORS[compression](bytes(2**23)), compression))
    tracemalloc.start()
    try:
        with pytest.raises(TileMapError, match="its data holds more"):
            TileMap.load(file)
        assert tracemalloc.get_traced_memory()[1] < 2**22
    finally:
        tracemalloc.stop()


def test_a_damaged_value_is_refused_or_harmless(tmp_path):
    write(tmp_path)
    shapes = {"objects": [{"x": 0, "y": 0, "polygon": [{"x": 0, "y": 0}, {"x": 16, "y": 9}]}]}
    tile = {"id": 0, "objectgroup": shapes, "animation": [{"tileid": 1, "duration": 9}]}
    cell = {"tilewidth": 16, "tileheight": 16, "width": 2, "height": 1}
    thing = {
        "id": 1,
        "gid": 2,
        "width": 5,
        "properties": [{"name": "a", "type": "int", "value": 1}],
    }
    text = json.dumps(
        cell | {
            "orientation": "orthogonal",
            "tilesets": [cell | {"firstgid": 1, "image": "sheet.png", "tiles": [tile]}],
            "layers": [
                cell | {"type": "tilelayer", "data": [1, 2], "opacity": 1, "offsetx": 0},
                {"type": "objectgroup", "objects": [thing]},
            ],
        }
    )  # fmt: skip
    chance, refusals = random.Random(1), 0
    for _ in range(150):
        holder = document = json.loads(text)
        while True:
            key = chance.choice(list(holder) if type(holder) is dict else range(len(holder)))
            if type(holder[key]) not in (list, dict) or chance.random() < 0.1:
                break
            holder = holder[key]
        holder[key] = chance.choice([None, -1, 0, 2**70, 1e308, "x", "", [], {}, [[]], True])
        (tmp_path / "map.tmj").write_text(json.dumps(document))
        try:
            assert drawn(TileMap.load(tmp_path / "map.tmj"), (0, 0, 8, 8)).shape == (8, 8, 3)
        except TileMapError:
            refusals += 1
    assert 50 < refusals < 150
