"""Clearing a surface and drawing 20,000 sprites on it, beside `pygame.sprite.Group`."""

from itertools import cycle

import pygame
import pytest

from bench import targets
from bench.sprites import SIZE, PygameSwarm, Swarm
from bench.turns import in_turns
from ecs.draw.software import SoftwareRenderer

ROUNDS = 100
# In levels of 255. The Group blends straight alpha and we blend premultiplied, which rounds apart.
ROUNDING = 4


@pytest.mark.benchmark(group=targets.SPRITES)
@pytest.mark.parametrize("contender", ["ours, numba", "ours, numpy"])
def test_sprites(benchmark, contender, monkeypatch):
    if contender == "ours, numba":
        pytest.importorskip("numba")
    monkeypatch.setenv("HITSTOP_NUMBA", "1" if contender == "ours, numba" else "0")
    swarm, renderer, surface = Swarm(), SoftwareRenderer(), pygame.Surface(SIZE, depth=32)
    rival = PygameSwarm(swarm)
    # Too little to move a pixel, but the renderer would reuse a frame that had not changed at all.
    drifts = cycle([0.0, 0.25])

    def ours():
        renderer.render(swarm.record(next(drifts)), surface)

    ours()
    rival.draw()
    ours_drew, rival_drew = map(pygame.surfarray.array3d, (surface, rival.surface))
    assert abs(ours_drew.astype(int) - rival_drew).max() <= ROUNDING

    in_turns(benchmark, ours, "Group.draw", rival.draw, rounds=ROUNDS, warmup_rounds=5)
    assert not renderer._reused
