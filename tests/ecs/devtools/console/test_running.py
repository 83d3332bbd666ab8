from __future__ import annotations

from enum import Enum
from functools import partial
from typing import TYPE_CHECKING, Literal

import esper
import pytest

from ecs import App, Clock, Position, Scene
from tests.ecs.rig import Rig

if TYPE_CHECKING:
    from ecs import Tick


class Size(Enum):
    SMALL = 1
    LARGE = 2


def spawn(tick: Tick, size: Size, count: int = 1, side: Literal["left", "right"] = "left") -> str:
    """Put some at the pointer.

    They do not move.
    """
    tick.world.spawn_batch(count, Position(*tick.input.pointer))
    return f"{count} {size.name} {side}"


@pytest.fixture
def rig():
    rig = Rig()
    rig.scene.on_console("spawn", spawn)
    return rig


def test_speed_pause_and_resume(rig):
    assert rig.app.console("speed 4") == rig.app.console(" speed ") == "The speed is 4."
    assert rig.run() == [4]
    assert rig.app.console("pause") == "Paused."
    assert rig.run() == [0]
    rig.app.halted = True
    assert rig.app.console("resume") == "Resumed."
    assert rig.run() == [4]


def test_resume_says_that_a_freeze_is_no_pause(rig):
    rig.time.freeze_for(1)
    assert rig.app.console("resume").startswith("Nothing was paused. The scene is still frozen")


def test_pause_stops_every_running_scene_and_leaves_a_covered_one(rig):
    rig.app.push(Scene())
    rig.app.push(Scene(), pause_below=False)
    rig.app.console("pause")
    assert [scene.time.paused for scene in rig.app.scenes] == [False, True, True]


def test_words_are_read_as_the_annotations_say_even_in_a_halt(rig):
    rig.app.halted = True
    rig.app.input.move_pointer(30, 40)
    context = esper.current_world
    assert rig.app.console("spawn LARGE 2 right") == "2 LARGE right"
    assert rig.app.console("spawn small") == "1 SMALL left"
    assert [at for _, (at,) in rig.world.each(Position)] == [Position(30, 40)] * 3
    assert esper.current_world == context


def test_text_stays_as_typed(rig):
    rig.scene.on_console("say", lambda tick, *words: "|".join(words))
    assert rig.app.console('''say don't #1 C:\\new "é  è" ""''') == "don't|#1|C:\\new|é  è|"
    assert rig.app.console("  ") == ""


def test_with_no_annotation_the_default_gives_the_type(rig):
    rig.scene.on_console("add", partial(lambda base, tick, more=1.0: base + more, 10))
    assert rig.app.console("add .5") == "10.5"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("sped 4", "there is no command 'sped'; did you mean 'speed'?"),
        ("xyzzy", "there is no command 'xyzzy'; try 'help'"),
        ("speed fast", "speed must be a finite number, not 'fast'"),
        ("speed nan", "speed must be a finite number, not 'nan'"),
        ("speed -1", "speed must be finite and at least 0, not -1.0"),
        ("speed 1 2", "'2' is a word too many. Usage: speed [SPEED]"),
        ("spawn", "size is missing. Usage: spawn SIZE [COUNT] [SIDE]"),
        ("spawn huge", "size must be one of small, large, not 'huge'"),
        ("spawn small 1.5", "count must be a whole number, not '1.5'"),
        ('spawn "small', 'a " is opened and never closed'),
        ("help spwan", "there is no command 'spwan'; did you mean 'spawn'?"),
    ],
)
def test_a_bad_line_says_what_is_wrong_and_changes_nothing(rig, line, message):
    with pytest.raises(ValueError, match=r".") as raised:
        rig.app.console(line)
    assert (str(raised.value), rig.app.speed, len(rig.world)) == (message, 1, 0)


def test_help_comes_from_signatures_and_docstrings(rig):
    lines = rig.app.console("help").splitlines()
    assert [line.split()[0] for line in lines] == ["help", "pause", "resume", "spawn", "speed"]
    assert lines[3] == "spawn SIZE [COUNT] [SIDE]\tPut some at the pointer."
    assert rig.app.console("help spawn").endswith("They do not move.")


def test_a_command_runs_in_the_highest_scene_that_has_it(rig):
    rig.app.push(Scene())
    rig.app.console("spawn small")
    rig.app.scenes[1].on_console("spawn", lambda tick: "no room")
    assert (rig.app.console("spawn"), len(rig.world)) == ("no room", 1)


def test_of_two_with_one_name_the_later_wins_with_a_warning(rig, caplog):
    rig.scene.on_console("spawn", lambda tick: "mine")
    assert rig.app.console("spawn") == "mine"
    assert "'spawn' is added twice" in caplog.text


def takes_a_list(tick, things: list[int]): ...


@pytest.mark.parametrize(
    ("name", "function", "message"),
    [
        ("speed", spawn, "the console's own"),
        ("two words", spawn, "is one word"),
        ("", spawn, "is one word"),
        ("go", lambda: None, "must take a tick first"),
        ("go", lambda tick, *, far: None, "needs the keyword 'far'"),
        ("go", takes_a_list, "things of 'go' is list"),
    ],
)
def test_what_could_not_be_typed_is_refused_as_it_is_added(name, function, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Scene().on_console(name, function)


def test_a_line_cannot_run_inside_a_frame_or_with_no_scene(rig):
    rig.add(lambda tick: tick.app.console("pause"), Clock.RAW)
    with pytest.raises(RuntimeError, match="between frames"):
        rig.run()
    with pytest.raises(ValueError, match="there is no command"):
        App().console("pause")
