"""Clearing a surface and drawing 20,000 sprites on it, beside `pygame.sprite.Group`."""

from itertools import cycle

import pygame
import pytest

from bench import targets
from bench.sprites import SIZE, PygameSwarm, Swarm
from bench.turns import in_turns
from ecs.draw.software import SoftwareRenderer

ROUNDS = 100


@pytest.mark.benchmark(group=targets.SPRITES)
@pytest.mark.parametrize("contender", [targets.NUMBA, targets.NUMPY])
def test_sprites(benchmark, contender):
    swarm, renderer, surface = Swarm(), SoftwareRenderer(), pygame.Surface(SIZE, depth=32)
    rival = PygameSwarm(swarm)
    # Too little to move a pixel, but the renderer would reuse a frame that had not changed at all.
    drifts = cycle([0.0, 0.25])

    def ours():
        renderer.render(swarm.record(next(drifts)), surface)

    ours()
    rival.assert_draws(surface)

    in_turns(benchmark, ours, "Group.draw", rival.draw, rounds=ROUNDS, warmup_rounds=5)
    assert not renderer._reused
