from components.experience import Experience, Streak
from components.run import DeathScreen, Restart, Run
from ecs import TimeEffect
from systems.menus.pause import run_pause_menu
from systems.run.results_screen import draw_results, run_results_menu
from tests.systems.look.rig import Rig


def lost():
    rig = Rig(run_pause_menu, run_results_menu, draw_results)
    for resource in (Run("dead", kills=88), Experience(level=7), Streak(best=31)):
        rig.world.add_resource(resource)
    rig.run(2)
    rig.world.spawn(DeathScreen(0, 0), TimeEffect(factor=0))
    return rig


def results():
    rig = lost()
    rig.run(2)
    return rig


def test_no_press_counts_until_the_results_show():
    rig = lost()
    heard = rig.listen(Restart)
    rig.tap("key:enter", "key:escape", "key:down", "key:enter")
    assert (heard, rig.words(), rig.scene.time.paused) == ([], [], False)
    rig.run(2)
    assert rig.words()[-8:] == ["Time", "0:02", "Kills", "88", "Level", "7", "Best streak", "31"]
