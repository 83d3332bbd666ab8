"""The processor's share of 20,000 sprites on the GPU, beside `pygame.sprite.Group.draw`.

Ours is timed from `canvas.sprites` to the write of the buffer: cull, pack and upload. The drawing
that follows is the GPU's work, so it is checked and not timed.
"""

from contextlib import closing, suppress

import moderngl
import pytest

from bench import targets
from bench.sprites import SIZE, PygameSwarm, Swarm
from bench.turns import in_turns
from ecs.draw.gpu import GpuRenderer

ROUNDS = 500


@pytest.fixture
def context():
    """The platform's own kind, or else EGL's, which needs no display."""
    for options in ({}, {"backend": "egl"}):
        with suppress(Exception):  # glcontext raises nothing narrower
            made = moderngl.create_context(require=330, standalone=True, **options)
            break
    else:
        pytest.skip("needs OpenGL 3.3")
    yield made
    made.release()


@pytest.mark.benchmark(group=targets.GPU_SPRITES)
@pytest.mark.parametrize("contender", [targets.NUMBA, targets.NUMPY, targets.COLD])
def test_gpu_sprites(benchmark, contender, context):
    swarm = Swarm()
    rival = PygameSwarm(swarm)
    with closing(GpuRenderer(context)) as renderer:
        rival.assert_draws(renderer.picture(swarm.record()))

        def ours():
            renderer._upload(swarm.record(), SIZE)

        def theirs():
            rival.group.draw(rival.surface)

        warm = contender != targets.COLD
        in_turns(benchmark, ours, "Group.draw", theirs, rounds=ROUNDS, warmup_rounds=5, warm=warm)
        assert renderer._stats.uploads == 1
