import os

import pytest

from ecs import App, Prefab
from ecs.i18n import Template, tr
from ecs.kernels import fast_kernels
from ecs.mods import blame, smoke_test, without_mod
from tests.ecs.mods.hot_reload.test_watcher import IMP, Watched
from tests.ecs.mods.toy import Health, ids, only, scene_of

SYSTEM = """
from ecs import Clock, Phase, system

@system(clock=Clock.{clock}, phase=Phase.{phase})
def {name}(tick):
    {body}

def setup(mod):
    mod.system({name}, {options})
"""


def system(name="work", body="pass", options="", clock="SIM", phase="FIXED"):
    code = SYSTEM.format(name=name, body=body, options=options, clock=clock, phase=phase)
    return {"mod.py": code}


def on_scene(expression):
    return {"mod.py": f"def setup(mod):\n    mod.on_scene(lambda scene: {expression})"}


def start(content):
    app = App()
    app.push(scene_of(content))
    app.step_once()


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (on_scene("scene.nothing"), "line 2: AttributeError"),
        (on_scene("__import__('sys').exit(3)"), "line 2: SystemExit: 3"),
        (system(body="1 / 0"), "line 6: ZeroDivisionError"),
        (system(body="tick.canvas.blot()", clock="RAW", phase="RENDER"), "line 6: AttributeError"),
    ],
)
def test_a_mod_that_raises_is_skipped_with_those_that_need_it(mod, loaded, files, cause):
    mods = mod("a"), mod("bad", files=files), mod("fan", requires=["bad"]), mod("z", IMP)
    content = smoke_test(loaded(*mods), start)
    assert (ids(content.mods), ids(content.skipped)) == (["toy", "a", "z"], ["bad", "fan"])
    assert str(content.errors[0]).startswith(f"error: bad: mod.py: {cause}")
    assert "enemy.imp" in scene_of(content).world.catalog(Prefab)


def test_of_mods_that_are_sound_alone_the_one_that_arrives_last_is_skipped(mod, loaded):
    mods = [
        mod("a", files=system("lead")),
        mod("b", files=system("follow", options="after='lead'")),
        mod("c", files=on_scene("scene.remove_system('lead')")),
    ]
    problem = only(smoke_test(loaded(*mods), start).problems)
    assert (problem.mod, "'follow' of mod 'b' runs after 'lead'" in problem.cause) == ("c", True)


def test_a_mod_that_needs_a_later_one_is_not_blamed(mod, loaded):
    mods = [
        mod("a", files=system(body="tick.world.resource(set)")),
        mod("b", files=on_scene("scene.world.add_resource(set())")),
        mod("c", files=on_scene("1 / 0")),
        mod("d", files=system(body="[][0]")),
    ]
    assert ids(smoke_test(loaded(*mods), start).skipped) == ["c", "d"]


def test_working_mods_cost_one_run_and_a_broken_one_is_found_by_bisection(mod, loaded):
    def runs(*mods):
        tried = []
        smoke_test(loaded(*mods), lambda content: (tried.append(content), start(content)))
        return len(tried)

    sound = [mod(f"m{number}") for number in range(15)]
    assert (runs(), runs(*sound)) == (0, 1)
    assert runs(mod("bad", files=on_scene("1 / 0")), *sound) <= 7


def test_a_fault_of_the_game_itself_is_put_down_to_no_mod(mod, loaded):
    with pytest.raises(ZeroDivisionError):
        smoke_test(loaded(mod("a")), lambda content: 1 / 0)


def test_it_prints_nothing_and_waits_for_no_kernel(mod, loaded, capsys):
    before, compiled = os.environ.get("HITSTOP_NUMBA"), []
    smoke_test(loaded(mod("a")), lambda content: (print("hi"), compiled.append(fast_kernels())))
    assert (capsys.readouterr().out, compiled) == ("", [False])
    assert os.environ.get("HITSTOP_NUMBA") == before


def test_an_edit_that_fails_it_is_not_taken(mod, loaded):
    def divide(content):
        for prefab in scene_of(content).world.catalog(Prefab):
            1 / (prefab.try_get(Health).hull - 7)

    folder = mod("a", IMP)
    game = Watched(smoke_test(loaded(folder), divide), folder)
    game.save(IMP + "health.hull = 7")
    assert "ZeroDivisionError" in game.text
    assert game.world.get(game.spawn(), Health).hull == 20
    game.save(IMP + "health.hull = 8")
    assert (game.text, game.world.get(game.spawn(), Health).hull) == ("", 8)


def test_a_mod_is_blamed_for_a_system_that_it_only_added(mod, loaded):
    code = (
        "from ecs import Clock, system\n"
        "from tests.ecs.mods.toy import ids\n"
        "def setup(mod): mod.system(system(clock=Clock.SIM)(ids))"
    )
    content = loaded(mod("a"), mod("b", files={"mod.py": code}))
    with pytest.raises(TypeError) as raised:
        start(content)
    assert (blame(content, raised.value).mod, blame(content, ValueError())) == ("b", None)


def test_a_mod_is_switched_off_with_those_that_need_it(mod, loaded):
    content = loaded(mod("a", files=system()), mod("b", requires=["a"]), mod("c", files=system()))
    fewer = without_mod(content, "a")
    assert (ids(fewer.mods), len(content.mods)) == (["toy", "c"], 4)
    assert {each.mod for each in scene_of(fewer).schedule} - {"toy"} == {"c"}
    with pytest.raises(ValueError, match="no mod 'toy' to switch off"):
        without_mod(content, "toy")


def test_the_players_language_outlasts_the_app_that_tries_the_mods(mod, loaded):
    (template := Template()).add("Mods")
    App().language = template.pseudo_language(stretch=0)
    smoke_test(loaded(mod("a")), start)
    assert tr("Mods") == "Ṁóðš"
