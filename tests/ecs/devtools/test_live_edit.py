import pytest

from ecs import Image, Position, Sprite, Velocity, draw_sprites
from ecs.devtools.live_edit import GUARDED_FRAMES
from ecs.replay import Replay
from tests.ecs.desk import Desk
from tests.ecs.replay.toy import Pay, Purse, played, recording
from tests.ecs.rig import Rig


def edit_a_velocity(desk):
    desk.press("f3")
    desk.click("Velocity")
    desk.edit("x", "500")


def test_halts_steps_pauses_and_queued_commands_are_all_in_the_replay(tmp_path):
    app, scene, recorder = recording()
    scene.on_console("pay", lambda tick, coins=1: tick.scene.command(Pay(coins)))
    app.dev = True
    desk = Desk(app)
    desk.press("f3", "f6", "f6", "grave")
    for line in "pay 5", "resume", "speed 3", "pause", "help", "resume":
        desk.enter(line)
    recorder.save(tmp_path / "a.replay")
    again, playback = played(tmp_path / "a.replay")
    assert playback.verify() is None
    assert again.world.resource(Purse).coins == 1005
    assert again.world.digest() == scene.world.digest()


def test_an_edit_ends_the_recording_and_both_the_screen_and_the_file_say_so(tmp_path):
    app, scene, recorder = recording()
    desk = Desk(app)
    edit_a_velocity(desk)
    assert "The replay ends at step 4, before an edit of Velocity.x." in desk.page
    desk.frames(5)
    recorder.save(tmp_path / "a.replay", crash=KeyError("later"))
    replay = Replay.load(tmp_path / "a.replay")
    assert (replay.steps, replay.stopped_by, replay.crash) == (4, "an edit of Velocity.x", None)
    assert (played(tmp_path / "a.replay")[1].verify(), scene.time.steps) == (None, 10)


@pytest.mark.parametrize(
    "change",
    [
        lambda tick: tick.world.spawn(Position()) and None,
        lambda tick: tick.random("wind").random() and None,
        lambda tick: tick.time.freeze_for(0.1) and None,
        lambda tick: tick.send(Pay(1)),
        lambda tick: tick.scene.remove_system("move"),
        lambda tick: setattr(tick.time, "scale", 2),
    ],
)
def test_so_does_a_console_command_that_changes_the_scene_itself(change):
    app, scene, _ = recording()
    scene.on_console("cheat", change)
    assert app.console("cheat") == "The replay ends at step 0, before the console command 'cheat'."
    assert app.console("cheat") == ""


def test_a_replay_can_be_halted_and_stepped_and_an_edit_makes_it_differ(tmp_path):
    app, _, recorder = recording()
    for _ in range(20):
        app.frame(1 / 60)
    recorder.save(tmp_path / "a.replay")
    scene, playback = played(tmp_path / "a.replay")
    desk = Desk(playback)
    desk.press("f3", "f5", "f6", "f6")
    desk.frames(3)
    assert (scene.time.steps, playback.difference) == (4, None)
    desk.press("f3")
    edit_a_velocity(desk)
    assert playback.difference.cause == "it was changed by an edit of Velocity.x"


def test_an_edit_that_a_system_cannot_bear_is_undone_and_halts(caplog):
    rig = Rig(draw_sprites)
    ship = rig.world.spawn(Position(), Sprite(Image.circle(9), tint=0x102030))
    desk = Desk(rig.app)
    desk.press("f3")
    desk.click_at(640, 360)
    desk.edit("tint", "-5")
    assert "in system 'draw_sprites'. Undone: Sprite.tint." in desk.page
    assert (rig.app.halted, rig.world.get(ship, Sprite).tint) == (True, 0x102030)
    assert len(caplog.records) == 1


def test_an_error_after_a_console_command_opens_the_inspector():
    rig = Rig(dev=True)
    rig.scene.on_command(Pay, lambda tick, order: 1 / order.coins)
    rig.scene.on_console("pay", lambda tick, coins=1: tick.scene.command(Pay(coins)))
    desk = Desk(rig.app)
    desk.press("grave")
    desk.enter("pay 0")
    assert "Halted by ZeroDivisionError" in desk.page


@pytest.mark.parametrize("edited", [False, True])
def test_any_other_error_is_still_a_crash(edited):
    rig = Rig()
    rig.world.spawn(Velocity())
    desk = Desk(rig.app)
    if edited:
        edit_a_velocity(desk)
        desk.press("f3")
        desk.frames(GUARDED_FRAMES)
    desk.press("f3")
    rig.add(lambda tick: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        desk.frames()
