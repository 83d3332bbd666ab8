import pytest

from ecs import App, Clock, Scene, system
from ecs.mods import blame, leave_out, run_only_if
from tests.ecs.mods.toy import ids, only, scene_of

HEAD = """
from ecs import Clock, Phase, system

def named(name, label=None, **options):
    def run(tick):
        tick.world.resource(list).append(label or name)
    run.__name__ = name
    return system(clock=Clock.SIM, **options)(run)

def setup(mod):
"""
FIRST = """one = named("one")
    mod.system(named("two", after=one), one, stage="early")
    mod.system(named("renamed"), name="three", stage="late")"""


@pytest.fixture
def coded(mod, loaded):
    def load(*setups):
        files = ({"mod.py": f"{HEAD}    {each}"} for each in (FIRST, *setups))
        return loaded(*(mod(name, files=each) for name, each in zip("abcd", files, strict=False)))

    return load


def ran(content, *left_out):
    app, scene = App(), scene_of(content)
    leave_out(scene, *left_out)
    app.push(scene)
    scene.world.add_resource([])
    app.step_once()
    return scene.world.resource(list)


def test_a_replacement_takes_the_name_stage_and_order_of_the_old_system(coded):
    content = coded(
        "mod.replace_system('one', named('uno')); mod.replace_system('two', named('dos'))"
    )
    assert (ran(content), content.problems) == (["uno", "dos", "renamed"], [])
    first = scene_of(content).schedule[0]
    assert (first.name, first.stage, first.mod, first.replaced_by) == ("one", "early", "a", "b")
    assert ran(content, "early") == ["renamed"]


def test_a_condition_holds_for_a_replacement_and_revives_no_disabled_system(coded):
    app = App()
    scene = scene_of(coded("mod.replace_system('one', named('uno')); mod.disable_system('two')"))
    for name in "one", "two", "three":
        run_only_if(scene, name, lambda tick, name=name: name != "three")
    log = scene.world.add_resource([])
    app.push(scene)
    app.step_once()
    assert log == ["uno"]


def test_others_can_be_ordered_against_a_disabled_system(coded):
    content = coded("mod.disable_system('one', 'three')", "mod.system(named('vent'), before='one')")
    assert (ran(content), content.problems) == (["vent", "two"], [])
    assert [each.disabled_by for each in scene_of(content).schedule] == [None, "b", None, "b"]


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        (
            "mod.disable_system('thre')",
            "no earlier mod has a system named 'thre'; did you mean 'three'?",
        ),
        ("mod.replace_system('onne', named('x'))", "did you mean 'one'?"),
        ("mod.disable_system('late')", "is a stage; name its systems, such as 'three'"),
        (
            "mod.replace_system('one', named('x', phase=Phase.RENDER))",
            "runs in Phase.FIXED, so 'x' must",
        ),
        ("mod.disable_system(named('one'))", "expected the name of a system"),
        ("mod.disable_system('one', 'one')", "already replaced or disabled"),
    ],
)
def test_a_mistake_skips_the_mod_and_changes_nothing(coded, setup, cause):
    content = coded(setup)
    assert cause in only(content.errors).cause
    assert (ids(content.skipped), ran(content)) == (["b"], ["one", "two", "renamed"])


def test_of_two_changes_the_later_wins_with_a_warning(coded):
    content = coded("mod.disable_system('one')", "mod.replace_system('one', named('uno'))")
    assert ran(content)[0] == "uno"
    assert only(content.problems).cause.startswith("mods 'b' and 'c' both change this system")


def test_a_later_namesake_never_takes_the_name(coded):
    content = coded(
        "mod.system(named('three', 'mine'), stage='early')", "mod.disable_system('three')"
    )
    assert ran(content) == ["one", "two", "mine"]


def test_a_crash_is_blamed_on_the_mod_that_replaced_the_system(coded):
    content = coded("mod.replace_system('one', system(clock=Clock.SIM)(lambda tick: int(tick)))")
    with pytest.raises(TypeError) as raised:
        ran(content)
    assert blame(content, raised.value).mod == "b"


def test_a_system_that_on_scene_adds_is_listed_as_the_mods(coded):
    content = coded("mod.on_scene(lambda scene: scene.add_system(named('extra')))")
    assert scene_of(content).schedule[-1].mod == "b"


@pytest.mark.parametrize("change", [leave_out, lambda scene: run_only_if(scene, "note", bool)])
def test_systems_still_run_after_a_change_to_a_schedule_that_has_been_listed(change):
    app, scene, ran = App(), Scene(), []

    @system(clock=Clock.SIM)
    def note(tick):
        ran.append(tick.time.steps)

    scene.add_system(note)
    list(scene.schedule)
    change(scene)
    app.push(scene)
    app.step_once()
    assert len(ran) == 1
