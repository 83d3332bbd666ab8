from ecs import Lifetime, TimeScale, expire
from tests.ecs.rig import Rig


def test_a_lifetime_ends_on_its_exact_step_of_the_entitys_own_time():
    rig = Rig(expire)
    rig.world.spawn(Lifetime(0))
    rig.world.spawn(parent=rig.world.spawn(Lifetime(4)))
    rig.world.spawn(Lifetime(4), TimeScale(2))
    counts = rig.watch(lambda tick: len(tick.world))
    rig.run(40, 0.1)
    assert counts == [3] * 119 + [2] * 120 + [0]


def test_a_time_stop_holds_a_lifetime():
    rig = Rig(expire)
    player, shot = rig.world.spawn(Lifetime(0.05)), rig.world.spawn(Lifetime(0.05))
    rig.time.freeze_for(9, exclude=[player])
    rig.run(2, 0.1)
    assert (rig.world.exists(player), rig.world.get(shot, Lifetime).left) == (False, 0.05)
