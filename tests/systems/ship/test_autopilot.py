import pytest

from components.areas import Aura, Strike
from components.bosses import Arena
from components.combat import Contact, Side
from components.experience import XpOrb
from components.pickups import Gives
from components.ship import Autopilot, Controls, Piloting
from ecs import Collider, Position
from systems.ship.autopilot import fly_autopilot
from tests.rig import Rig

PILOTING = Piloting(
    caution=100,
    margin=10,
    sight=500,
    fear=4,
    ambition=1,
    greed=1,
    hunger=0.5,
    swerve=0,
    reading_time=1,
)


def test_the_autopilot_goes_for_orbs_unless_a_threat_is_close():
    rig = Rig(fly_autopilot, resources=[PILOTING])
    controls = Controls()
    rig.world.spawn(Autopilot(), controls, Position(), Collider(10, layer=1))
    rig.world.spawn(XpOrb(1), Position(200, 0))
    rig.world.spawn(Contact(1, 1), Position(20, 0), Collider(10, layer=0, hits=2))
    rig.frames()
    assert controls == Controls(1, 0)
    rig.world.spawn(Contact(1, 1), Position(20, 0), Collider(10, layer=2, hits=1))
    rig.frames()
    assert controls == Controls(-1, 0)


@pytest.mark.parametrize(
    ("things", "course"),
    [
        ([(Position(0, 30), Strike(50, 1, Side.SHIP))], (0, -1)),
        ([(Position(0, 30), Strike(50, 1, Side.ENEMY))], (0, 0)),
        ([(Position(-300, -0.001), Strike(500, 1, Side.SHIP, width=8))], (0, 1)),
        ([(Position(-300, 40), Strike(500, 1, Side.SHIP, width=8))], (0, 0)),
        ([(Position(-30, 0), Aura(25, 1, Side.SHIP))], (1, 0)),
        ([(Position(0, 295), Arena(300))], (0, 1)),
        ([(Position(50, 0), XpOrb(1)), (Position(-400, 0), Gives(None))], (-1, 0)),
        ([(Position(50, 0), XpOrb(1)), (Position(-600, 0), Gives(None))], (1, 0)),
    ],
)
def test_it_leaves_what_will_harm_it_and_prefers_gifts_in_sight(things, course):
    rig, controls = Rig(fly_autopilot, resources=[PILOTING]), Controls()
    rig.world.spawn(Autopilot(), controls, Position(), Collider(10, layer=1))
    for components in things:
        rig.world.spawn(*components)
    rig.frames()
    assert (controls.x, controls.y) == pytest.approx(course, abs=1e-4)
