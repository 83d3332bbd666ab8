import pytest

from components.happenings import EventCompleted, HappeningDef
from components.look import Particles
from components.run_look import Banner
from ecs import Shake
from systems.happenings.look import celebrate, draw_happenings
from systems.happenings.placement import spawn_happening
from tests.systems.happenings.rig import Visit
from tests.systems.look.rig import Rig


def pulse(rig):
    return rig.world.catalog(HappeningDef)["happening.pulse"]


@pytest.mark.parametrize(
    ("x", "banner", "icons", "captioned"),
    [
        (100, 0, 1, True),
        (100, 1, 1, False),
        (400, 0, 1, False),
        (900, 0, 1, False),
        (5000, 0, 0, False),
    ],
)
def test_a_ring_is_captioned_when_near_and_pointed_to_when_out_of_sight(
    x, banner, icons, captioned
):
    rig = Rig(draw_happenings)
    rig[Banner].number = banner
    spawn_happening(rig.world, pulse(rig), x, 0)
    rig.run()
    assert (len(rig.drawn("happening_pulse")), "PULSE" in rig.words()) == (icons, captioned)


def test_a_completion_has_the_burst_and_the_shake_of_its_row():
    rig = Rig(celebrate)
    shakes, kind = rig.listen(Shake), pulse(rig)
    rig.scene.send(EventCompleted(kind, 0, 0))
    rig.run()
    assert shakes == [Shake(kind.shake)]
    assert sum(map(len, rig[Particles].pools.values())) == sum(each.count for each in kind.burst)


def test_drawing_every_lasting_outcome_changes_no_digest():
    def digest(picture):
        visit = Visit(picture=picture)
        for name in "station", "star_power", "comet_shower", "vortex", "cascade":
            visit.stand(name, charge=0.999)
        visit.until_step(30)
        assert len(visit.completed) == 5
        return visit.world.digest()

    assert digest(True) == digest(False)
