from components.look import Blast
from components.run import DeathScreen
from components.run_look import WreckLook
from ecs import TimeEffect
from systems.run.wreck import break_up_wreck
from tests.systems.look.rig import Rig


def test_the_wreck_sets_off_each_blast_once_while_frozen():
    rig = Rig(break_up_wreck)
    blasts = rig.listen(Blast)
    rig.world.spawn(DeathScreen(100, 0), TimeEffect(factor=0))
    rig.run(3)
    assert [blast.x for blast in blasts] == [100 + blast.x for blast in rig[WreckLook].blasts]
