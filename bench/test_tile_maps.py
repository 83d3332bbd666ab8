"""Drawing a view of a 2,000 x 2,000 tile map, beside the same of a 200 x 200 one."""

import base64
import json
import zlib
from itertools import cycle

import numpy as np
import pygame
import pytest

from bench import targets
from bench.turns import in_turns
from ecs import App, Scene
from ecs.draw.software import SoftwareRenderer
from ecs.tiles import TileMap, TileMapPlugin

SIZE, TILE, KINDS, LAYERS, ROUNDS = (1280, 720), 16, 256, 3, 200


def write_map(folder, side):
    """Each layer repeats one random square, so that both maps have the same tiles in view."""
    random, layers = np.random.default_rng(0), []
    art = random.integers(0, 256, (TILE * KINDS, TILE, 3), np.uint8)
    pygame.image.save(pygame.surfarray.make_surface(art), folder / "tiles.png")
    for at in range(LAYERS):  # the first is full, and each one above is sparser
        square = random.integers(1, KINDS + 1, (100, 100)) * (random.random((100, 100)) < 0.3**at)
        gids = np.tile(square.astype("<u4"), (side // 100, side // 100))
        data = base64.b64encode(zlib.compress(gids.tobytes(), 1)).decode()
        layers.append(
            {"type": "tilelayer", "width": side, "height": side, "data": data}
            | {"encoding": "base64", "compression": "zlib"}
        )
    cell = {"tilewidth": TILE, "tileheight": TILE}
    document = {"orientation": "orthogonal", "width": side, "height": side, "layers": layers}
    document |= cell | {"tilesets": [{"firstgid": 1, "image": "tiles.png"} | cell]}
    (folder / "map.tmj").write_text(json.dumps(document))
    return folder / "map.tmj"


def scrolling(folder, side):
    """A function that moves the camera and draws a whole frame, and the surface that shows it."""
    level, app, scene = TileMap.load(write_map(folder, side)), App(size=SIZE), Scene()
    scene.add_plugin(TileMapPlugin(level))
    app.push(scene)
    renderer, surface = SoftwareRenderer(), pygame.Surface(SIZE, depth=32)
    drifts = cycle(range(0, 600, 7))

    def frame():
        scene.camera.x, scene.camera.y = np.divide(level.size, 2) + next(drifts)
        app.frame(app.step)
        renderer.render(app.canvas, surface)

    return frame, surface


@pytest.mark.benchmark(group=targets.TILE_MAP)
@pytest.mark.parametrize("contender", ["2,000 x 2,000"])
def test_tile_maps(benchmark, contender, tmp_path):
    (ours, large), (rival, small) = scrolling(tmp_path, 2000), scrolling(tmp_path, 200)
    in_turns(benchmark, ours, "200 x 200", rival, rounds=ROUNDS, warmup_rounds=10)
    assert pygame.surfarray.array3d(large).any(axis=2).mean() > 0.99
    assert pygame.image.tobytes(large, "RGB") == pygame.image.tobytes(small, "RGB")
