import esper
import pytest

from ecs import Clock, Phase, Scene, System, system


def named(name, clock=Clock.SIM, **declared):
    def function(tick):
        pass

    function.__name__ = name
    return system(clock=clock, **declared)(function)


def scene_of(**systems):
    scene = Scene()
    for name, options in systems.items():
        scene.add_system(named(name), **options)
    return scene


def order(**systems):
    return "".join(scene_of(**systems).systems)


def test_phases_come_first_and_clocks_choose_the_default():
    systems = {"r": {"phase": Phase.RENDER}, "u": {"clock": Clock.RAW}, "f": {}}
    assert order(**systems, i={"phase": Phase.INPUT}) == "ifur"


def test_the_order_is_that_of_adding():
    assert order(c={}, a={}, b={}) == "cab"


def test_only_the_system_with_a_constraint_moves():
    assert order(a={"after": "c"}, b={}, c={}, d={}) == "bcad"
    assert order(a={}, b={}, c={}, d={"before": "b"}) == "adbc"
    assert order(a={}, b={}, c={"before": "a"}, d={"before": "c"}) == "dcab"


def test_a_stage_stands_for_all_its_systems():
    stage = {"a": {"stage": "hit"}, "b": {}, "c": {"stage": "hit"}, "d": {}}
    assert order(x={"after": "hit"}, **stage, y={"before": ["hit"]}) == "yabcxd"
    assert order(x={"stage": "hit", "after": "hit"}, **stage) == "abcxd"


def test_a_target_may_be_a_system_or_a_class():
    class Late(System):
        clock = Clock.SIM

    scene, b = Scene(), named("b")
    for each in named("a", after=[b, Late]), b, Late():
        scene.add_system(each)
    assert scene.systems == ["b", "Late", "a"]


def test_a_constraint_that_the_phases_already_meet_is_fine():
    assert order(a={"phase": Phase.UPDATE, "after": "b"}, b={}) == "ba"


def test_plain_processors_run_by_priority():
    scene = scene_of(ours={})
    for name, priority in ("Low", -1), ("Zero", 0), ("High", 5):
        plain = type(name, (esper.Processor,), {"priority": priority})
        scene.add_system(plain(), clock=Clock.SIM)
    assert scene.systems == ["High", "ours", "Zero", "Low"]


def test_a_cycle_names_its_members_and_no_others():
    with pytest.raises(ValueError, match="cycle") as error:
        order(aim={"after": "fire"}, fire={"after": "load"}, load={"after": "aim"}, idle={})
    assert set(str(error.value).split(": ")[1].split(" -> ")) == {"aim", "fire", "load"}


def test_a_misspelt_target_is_an_error_with_a_hint():
    with pytest.raises(ValueError, match=r"'a' of mod 'm' runs after 'mvoe'.*did you mean 'move'"):
        order(a={"after": "mvoe", "mod": "m"}, move={})


def test_a_constraint_against_the_phases_is_an_error():
    with pytest.raises(ValueError, match="FIXED, rules that out"):
        order(a={"after": "b"}, b={"phase": Phase.RENDER})
