import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from ecs import App, Clock, MotionPlugin, Position, Scene, Tick, Velocity, easing, system
from ecs.replay import Playback, Recorder, Replay
from ecs.saves import SaveFormat
from ecs.stock.sequence import (
    Add,
    Call,
    Remove,
    Repeat,
    Sequence,
    SequencePlugin,
    Together,
    TweenTo,
    Wait,
    WaitForPress,
)
from ecs.testing import Harness

SAVES = SaveFormat("cutscenes")


@dataclass
class Caption:
    text: str


@dataclass
class Player:
    jumps: int = 0


@system(clock=Clock.SIM)
def jump(tick: Tick) -> None:
    for entity, (player,) in tick.each(Player):
        player.jumps += tick.input_for(entity).pressed("jump", within=0.1)


def drop_loot(tick, entity, spread):
    tick.world.spawn(Position(tick.random("loot").uniform(0, spread), 0))


def level(clock=None):
    scene = Scene()
    scene.add_plugin(MotionPlugin())
    scene.add_plugin(SequencePlugin())
    scene.add_system(jump)
    scene.world.spawn(Player(), Position(), Velocity(60, 0))
    if clock:
        pan = TweenTo(Position, 0.5, x=400, ease=easing.in_out_sine)
        loot = Repeat(Wait(0.07), Call(drop_loot, 9), times=6)
        talk = Add(Caption("Halt!")), WaitForPress("jump"), Remove(Caption)
        script = Sequence(Together(pan, loot), talk, clock=clock, freeze=True)
        scene.world.spawn(Position(), script)
    return scene


def finish(game):
    game.until(lambda: game.world.count(Caption))
    game.frames(2)
    game.tap("jump")
    game.seconds(0.5)
    assert not game.world.count(Sequence)
    return game.world.digest()


def resumed(file):
    scene = level()
    SAVES.read(file).load(scene)
    return finish(Harness(scene))


@pytest.mark.parametrize("clock", [Clock.SIM, Clock.RAW])
def test_the_world_waits_and_gets_none_of_the_presses(clock):
    game = Harness(level(clock))
    ((_, (player, at)),) = game.world.each(Player, Position)
    for _ in range(3):
        game.tap("jump")
        game.frames(3)
    assert at.x == 0
    finish(game)
    assert (at.x, player.jumps) == (30, 0)
    game.tap("jump")
    assert player.jumps == 1


@pytest.mark.parametrize("clock", [Clock.SIM, Clock.RAW])
def test_it_goes_on_from_a_save_in_a_new_process_and_from_a_snapshot(clock, tmp_path):
    game, file = Harness(level(clock)), tmp_path / "slot"
    game.seconds(0.25)
    SAVES.write(game.scene, file)
    snapshot, unbroken = game.scene.snapshot(), finish(game)
    program = f"import sys, {__name__} as game; print(game.resumed(sys.argv[1]))"
    root = Path(__file__).parents[4]
    printed = subprocess.check_output([sys.executable, "-c", program, file], text=True, cwd=root)
    game.scene.restore(snapshot)
    assert printed.strip() == finish(game) == unbroken


@pytest.mark.parametrize("clock", [Clock.SIM, Clock.RAW])
def test_it_replays(clock, tmp_path):
    app, scene = App(), level(clock)
    recorder = Recorder(app, scene, setup=None, digest_every=1)
    app.push(scene)
    digest = finish(Harness(app, fps=47))
    recorder.save(tmp_path / "run")
    again = level(clock)
    assert Playback(Replay.load(tmp_path / "run"), again).verify() is None
    assert again.world.digest() == digest


def test_a_script_may_call_a_function_of_a_module_that_has_no_system(tmp_path):
    scene, later = Scene(), Scene()
    for each in scene, later:
        each.add_plugin(SequencePlugin())
    scene.world.spawn(Sequence(Call(drop_loot, 9)))
    SAVES.write(scene, tmp_path / "slot")
    SAVES.read(tmp_path / "slot").load(later)
    Harness(later).frames()
    assert later.world.count(Position) == 1


def test_on_its_own_time_the_frame_rate_changes_nothing():
    digests = set()
    for fps in 20, 60, 240:
        game = Harness(level(Clock.SIM), fps)
        game.seconds(0.3)
        digests.add(game.world.digest())
    assert len(digests) == 1


def test_it_rewinds_into_its_freeze():
    game = Harness(level(Clock.SIM))
    game.scene.rewind.record(5)
    finish(game)
    game.scene.rewind.back(0.8)
    game.frames(2)
    assert (game.world.count(Sequence), game.scene.time.is_frozen) == (1, True)


def test_a_script_on_real_time_makes_no_calls_while_the_past_is_shown():
    game, spawned = Harness(level()), []
    game.world.spawn(Sequence(Repeat(Wait(0.05), Call(drop_loot, 9)), clock=Clock.RAW))
    game.scene.rewind.record(5)
    game.seconds(1)
    game.world.on_add(Position, spawned.append)
    for _ in range(30):
        game.scene.rewind.hold()
        game.frames()
    assert not spawned
    game.seconds(0.2)
    assert spawned


def test_a_second_cutscene_interrupts_the_first_and_actors_move():
    game = Harness(level())
    ((_, (_, at)),) = game.world.each(Player, Position)
    first, second = (
        Sequence(Wait(0.5), freeze=True),
        Sequence(Wait(1), freeze=True, exclude=[Player]),
    )
    game.world.spawn(first)
    game.world.spawn(second)
    assert game.until(lambda: second.done) == 60
    assert game.until(lambda: first.done) == 30
    assert at.x == 60


def test_a_press_waits_for_a_speaker_in_hit_stop():
    game = Harness(level())
    page, aside = Sequence(WaitForPress("next")), Sequence(Wait(9), skip_on="back")
    speakers = [game.world.spawn(each) for each in (page, aside)]
    game.frames(2)
    for speaker in speakers:
        game.scene.time.freeze_entity_for(speaker, 0.2)
    game.tap("next")
    game.tap("back")
    assert (page.done, aside.done) == (False, False)
    game.seconds(0.3)
    assert (page.done, aside.done) == (True, True)


def test_a_pause_menu_still_hears_its_key():
    game, heard = Harness(level(Clock.SIM)), []

    @system(clock=Clock.RAW)
    def menu(tick: Tick) -> None:
        heard.append(tick.input.pressed("menu"))

    game.scene.add_system(menu)
    game.tap("menu")
    assert heard == [True]
