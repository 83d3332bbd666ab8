from dataclasses import dataclass

import pytest

from ecs import App, Clock, Plugin, Rewind, Scene, StockPlugins, move, system

HOOKS = [name for name in vars(Plugin) if not name.startswith("_")]


def listener(heard):
    def hook(name):
        return lambda self, scene, *_, **options: heard.append(name)

    return type("Listener", (Plugin,), {name: hook(name) for name in HOOKS})()


@dataclass
class Order:
    pass


def test_every_hook_is_heard_in_the_order_that_the_class_lists_them():
    app, scene, heard = App(), Scene(), []
    scene.add_plugin(listener(heard))
    scene.on_command(Order, lambda tick, order: None)
    scene.on_console("grow", lambda tick: tick.world.add_resource(Order()))
    scene.add_system(system(clock=Clock.SIM)(lambda tick: tick.scene.command(Order())))
    app.push(scene)
    app.step_once()
    scene.restore(scene.snapshot())
    app.console("grow")
    app.reset()
    app.pop()
    assert heard == HOOKS


def test_a_covered_scene_hears_of_frames_and_is_given_none():
    app, scene, heard = App(), Scene(), []
    app.push(scene)
    app.push(Scene())
    scene.add_plugin(listener(heard))
    app.step_once()
    assert heard == ["build", "on_enter", "before_frame", "after_frame"]


def test_a_rewind_is_a_restore_and_a_removed_plugin_hears_nothing():
    app, scene, heard = App(), Scene(), []
    app.push(scene)
    scene.rewind.record(1)
    app.frame(0.1)
    plugin = scene.add_plugin(listener(heard))
    scene.rewind.back(1)
    scene.remove_plugin(plugin)
    app.frame(0.1)
    assert (heard, scene.plugins) == (["build", "on_enter", "on_restore"], (scene.rewind,))


def test_a_frame_that_raises_is_not_completed():
    endings = []

    class Watch(Plugin):
        def after_frame(self, scene, *, completed):
            endings.append(completed)

    app, scene = App(), Scene()
    scene.add_plugin(Watch())
    app.push(scene)
    app.step_once()
    scene.add_system(system(clock=Clock.SIM)(lambda tick: 1 / 0))
    with pytest.raises(ZeroDivisionError):
        app.step_once()
    assert endings == [True, False]


def test_misuse_is_named():
    scene = Scene()
    with pytest.raises(TypeError, match="takes an instance of a Plugin"):
        scene.add_plugin(Plugin)
    with pytest.raises(ValueError, match="already in the scene"):
        scene.add_plugin(scene.add_plugin(Plugin()))


def test_a_plugin_that_raises_on_leaving_does_not_keep_the_game_from_saving():
    class Broken(Plugin):
        def on_leave(self, scene):
            raise OSError("no")

    app, scene, labels = App(), Scene(), []
    scene.add_plugin(Broken())
    scene.on_leave(lambda: labels.extend(scene.time.active_labels))
    app.push(scene)
    scene.time.scale_by(0.5, label="slow")
    with pytest.raises(OSError, match="no"):
        app.quit()
    assert (labels, scene.time.active_labels) == (["slow"], [])


def test_a_late_plugin_hears_of_entering_only_while_the_scene_is_pushed():
    app, scene, heard = App(), Scene(), []
    app.push(scene)
    scene.remove_plugin(scene.add_plugin(listener(heard)))
    app.pop()
    scene.add_plugin(listener(heard))
    assert heard == ["build", "on_enter", "build"]


def test_a_plugin_that_cannot_be_built_leaves_no_systems():
    scene = Scene()
    scene.add_system(move)
    with pytest.raises(ValueError, match="move is already in this scene"):
        scene.add_plugin(StockPlugins())
    assert (scene.systems, scene.plugins) == (["move"], ())


def test_a_scene_has_one_rewind():
    scene = Scene()
    assert scene.add_plugin(Rewind()) is scene.rewind
    with pytest.raises(ValueError, match="already has a Rewind"):
        scene.add_plugin(Rewind())
