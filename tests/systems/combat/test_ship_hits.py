from components.combat import Damage, Health, HullHit, Shield, ShieldBroke, ShieldHit
from components.ship import Ship
from ecs import Position
from systems.combat.damage import apply_damage
from systems.combat.ship_hits import report_ship_hits
from tests.rig import Rig, ids


def test_only_hits_on_the_ship_are_reported():
    rig = Rig(apply_damage, report_ship_hits, hears=[ShieldHit, ShieldBroke, HullHit])
    ship = rig.world.spawn(Ship(), Position(), Health(100), Shield(10, 4, 6, 0.5, 2))
    other = rig.world.spawn(Position(), Health(100))
    for damage in (
        Damage(ids(ship, other), 4),
        Damage(ids(ship), 50, lingering=True),
        Damage(ids(ship, ship), 3),
        Damage(ids(ship), 1, lingering=True),
    ):
        rig.scene.send(damage)
    rig.frames()
    assert list(rig.heard.values()) == [[ShieldHit(4)], [ShieldBroke()], [HullHit(6)]]
