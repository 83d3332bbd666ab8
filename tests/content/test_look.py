import numpy as np
import pytest

from components.combat import Damage, Health
from components.experience import GainXp
from components.run import Run
from components.run_definition import RunDefinition
from components.screens import RunPhase
from components.ship import Ship
from content.mod import SUBJECTS
from ecs import App, Image
from hitstop.game import PICTURE_STAGES, load_content, new_run
from systems.screens import phase_of
from tests.systems.look.rig import Rig

TILED = {"lane_road"}  # laid edge to edge


def test_no_picture_is_blank_or_cut_off_at_its_edge(run):
    faulty = []
    for image in run.world.catalog(Image):
        alpha = image.pixels[..., 3]
        rim = np.concatenate([alpha[0], alpha[-1], alpha[:, 0], alpha[:, -1]])
        if alpha.max() < 64 or (rim.max() >= 8 and image.name not in TILED):
            faulty.append(image.name)
    assert faulty == []


PICTURE = [
    each
    for stage in PICTURE_STAGES
    for subject in SUBJECTS
    for each in subject.SYSTEMS.get(stage, ())
]


@pytest.mark.parametrize("alone", PICTURE, ids=lambda each: each.__name__)
def test_each_system_runs_alone_and_changes_no_simulation(alone):
    digests = set()
    for systems in ([alone], []):
        rig = Rig(*systems)
        rig.ship(Health(5, 10), throttle=1)
        rig.run(0.05)
        digests.add(rig.world.digest())
    assert len(digests) == 1


def test_a_run_to_the_death_has_one_digest_with_or_without_its_picture():
    content, digests = load_content(), set()
    for picture in (False, True):
        app, scene = App(), new_run(content, RunDefinition(seed=1), autopilot=True, picture=picture)
        app.push(scene)
        scene.send(GainXp(50))
        while not scene.world.resource(Run).kills:
            app.frame(0.1)
        assert scene.command_log
        while phase_of(scene.world) is not RunPhase.DEAD:
            scene.send(Damage(scene.world.gather(Ship).entities, 40.0))
            app.frame(0.1)
        app.frame(0.1)
        digests.add(scene.world.digest())
    assert len(digests) == 1
