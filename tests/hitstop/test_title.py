from components.happenings import Happening
from ecs import App
from hitstop import RunDefinition
from hitstop.game import new_run
from hitstop.title import attract_scene


def events_standing(scene):
    app = App()
    app.push(scene)
    for _ in range(3):
        app.frame(0.1)
    return len(scene.world.gather(Happening))


def test_the_run_behind_the_title_has_no_events_to_caption(stillfire):
    definition = RunDefinition(seed=1)
    assert events_standing(new_run(stillfire, definition, picture=False))
    assert not events_standing(attract_scene(stillfire, definition))


def test_the_run_behind_the_title_is_drawn(stillfire):
    app = App()
    app.push(attract_scene(stillfire, RunDefinition(seed=1)))
    app.step_once()
    assert app.canvas.items()
