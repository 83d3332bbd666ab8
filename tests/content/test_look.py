import numpy as np
import pytest

from components.combat import Damage, Health
from components.rewards import GainXp, Progress
from components.run import Run, Streak
from components.ship import Ship
from content import art, look
from ecs import App
from hitstop.game import PICTURE_STAGES, load_content, new_run
from tests.systems.look.rig import Rig


def test_no_picture_is_blank_or_cut_off_at_its_edge():
    for image in art.images():
        alpha = image.pixels[..., 3]
        rim = np.concatenate([alpha[0], alpha[-1], alpha[:, 0], alpha[:, -1]])
        assert alpha.max() > 128, image.name
        assert rim.max() < 8, image.name


def test_a_headless_run_removes_every_stage_of_the_look():
    assert set(look.STAGES) == set(PICTURE_STAGES)


@pytest.mark.parametrize("alone", sum(look.STAGES.values(), ()), ids=lambda each: each.__name__)
def test_each_system_runs_alone_and_changes_no_simulation(alone):
    digests = set()
    for systems in ([alone], []):
        rig = Rig(*systems)
        for resource in (Run(), Progress(), Streak()):
            rig.world.add_resource(resource)
        rig.ship(Health(5, 10), throttle=1)
        rig.run(0.05)
        digests.add(rig.world.digest())
    assert len(digests) == 1


def test_a_run_to_the_death_has_one_digest_with_or_without_its_picture():
    content, digests = load_content(), set()
    for picture in (False, True):
        app, scene = App(), new_run(content, seed=1, autopilot=True, picture=picture)
        app.push(scene)
        scene.send(GainXp(50))
        while not scene.world.resource(Run).kills:
            app.frame(0.1)
        assert scene.command_log
        for _ in range(40):
            scene.send(Damage(scene.world.gather(Ship).entities, 40.0))
            app.frame(0.1)
        assert scene.world.resource(Run).outcome == "dead"
        digests.add(scene.world.digest())
    assert len(digests) == 1
