import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from components.run_definition import RunDefinition
from ecs.testing import Harness
from hitstop import Callbacks, Mission, MissionError, load_content
from hitstop.sandbox_window import SandboxWindow
from hitstop.saved_run import SAVES

MODS = Path(__file__).parents[2] / "examples" / "mods"


@pytest.fixture
def open_sandbox(stillfire):
    def open_sandbox(**options):
        options = {"content": stillfire, "picture": False, **options}
        return Mission({"seed": 2}, sandbox=True, **options).start()

    return open_sandbox


def meddle(sandbox):
    sandbox.spawn("shooter", 150, 0, count=5, affix="summoner")
    sandbox.spawn("warden", -200, 0)
    sandbox.grant("weapon.lance", 3)
    sandbox.grant("artifact.droid", 2)
    sandbox.regenerate()
    sandbox.move(sandbox.terrain[0].entity, 0, 300)
    sandbox.place("orb_trap", 0, 0)
    for name, value in {"frozen": True, "damage": 2, "enemy_hull": 3, "spawn_rate": 20}.items():
        sandbox.set(name, value)


def digest_after(mission, frames=20):
    Harness(mission.app).frames(frames)
    return mission.scene.world.digest()


def test_an_ordinary_run_has_no_sandbox(stillfire):
    with Mission(content=stillfire) as mission:
        assert "sandbox" not in {each.mod for each in mission.scene.schedule}
        with pytest.raises(MissionError, match=r"Mission\(sandbox=True\)"):
            _ = mission.sandbox


def test_the_game_does_not_load_the_sandbox(displayless_env):
    code = "import sys, hitstop.cli; print([m for m in sys.modules if 'systems.sandbox' in m])"
    printed = subprocess.check_output([sys.executable, "-c", code], env=displayless_env, text=True)
    assert printed == "[]\n"


def test_a_mistake_names_its_cause_and_changes_nothing(open_sandbox):
    mission = open_sandbox()
    sandbox, digest = mission.sandbox, mission.scene.world.digest()
    for call, error, cause in [
        (lambda: sandbox.spawn("Chargr", 0, 0), ValueError, "did you mean 'charger'"),
        (lambda: sandbox.spawn("zzz", 0, 0), ValueError, "there are orb, charger"),
        (lambda: sandbox.spawn("orb", 0, 0, count=0), ValueError, "from 1 to 1,000, not 0"),
        (lambda: sandbox.spawn("orb", 0, 0, affix="rare"), ValueError, "no affix is named"),
        (lambda: sandbox.spawn("warden", 0, 0, count=2), ValueError, "a boss comes alone"),
        (lambda: sandbox.spawn("orb", np.nan, 0), ValueError, "x takes a finite number"),
        (lambda: sandbox.spawn("orb", 0, 1e9), ValueError, "y must be from"),
        (lambda: sandbox.spawn(3, 0, 0), TypeError, "a name is a string"),
        (lambda: sandbox.place("crags", 0, 0), ValueError, "did you mean 'crag'"),
        (lambda: sandbox.move(10**30, 0, 0), ValueError, "there is no entity"),
        (lambda: sandbox.grant("lance"), ValueError, "weapon.lance or artifact.lance"),
        (lambda: sandbox.grant("pulse", 9), ValueError, "weapon.pulse must be from 0 to"),
        (lambda: sandbox.set("xp", 2), ValueError, "stat.xp or knob.xp"),
        (lambda: sandbox.set("god", 2), ValueError, "god is on or off, not 2"),
        (lambda: sandbox.set("damage", True), ValueError, "is a number, not on"),
        (lambda: sandbox.set("damage", "3"), TypeError, "damage takes a number"),
        (lambda: sandbox.set("enemy_hull", 0), ValueError, "from 0.01 to 100"),
        (lambda: sandbox.set("sector", 1.5), ValueError, "a whole number"),
        (lambda: sandbox.set("boss_hull", 0.5), MissionError, "there is no boss"),
        (lambda: sandbox.get("spawnrate"), ValueError, "did you mean 'spawn_rate'"),
        (lambda: sandbox.regenerate(-1), ValueError, "seed must be from 0"),
    ]:
        with pytest.raises(error, match=cause):
            call()
    mission.app.halted = True
    with pytest.raises(MissionError, match="halted"):
        sandbox.spawn("orb", 0, 0)
    mission.app.halted = False
    mission.frame(0)
    assert mission.scene.world.digest() == digest
    mission.close()
    with pytest.raises(MissionError, match="closed"):
        sandbox.get("god")


def test_a_reset_plays_on_as_a_new_sandbox_does(open_sandbox):
    phases = []
    used = open_sandbox(on=Callbacks(phase_changed=phases.append))
    meddle(used.sandbox)
    digest_after(used)
    used.abandon()
    used.sandbox.reset()
    assert phases == ["results", "playing"]
    assert digest_after(used) == digest_after(open_sandbox())


def test_a_command_given_just_after_a_reset_is_kept(open_sandbox):
    mission = open_sandbox()
    mission.app.console("reset")
    mission.app.console("set god on")
    mission.frame(0)
    assert mission.sandbox.get("god")


def test_a_save_keeps_all_that_was_done(open_sandbox, tmp_path):
    saved, loaded = open_sandbox(), open_sandbox(picture=True)
    meddle(saved.sandbox)
    SAVES.write(saved.scene, tmp_path / "a.save")
    assert SAVES.read(tmp_path / "a.save").load(loaded.scene) == []
    assert loaded.sandbox.get("frozen")
    assert digest_after(loaded) == digest_after(saved)


def test_a_rewind_takes_back_what_was_done(open_sandbox):
    mission = open_sandbox()
    mission.sandbox.grant("second_hand")
    before = digest_after(mission, 11)
    meddle(mission.sandbox)
    digest_after(mission, 5)
    mission.scene.rewind.back_to(12)
    assert mission.scene.world.digest() == before


def test_mods_appear_by_themselves(open_sandbox):
    mission = open_sandbox(content=load_content([MODS / "darters", MODS / "sawblade"]))
    mission.sandbox.grant("sawblade")
    assert len(mission.sandbox.spawn("darter", 100, 0, count=3)) == 3
    assert mission.weapons[-1].weapon == "weapon.sawblade"


def test_what_a_mod_has_disabled_stays_off(open_sandbox, tmp_path):
    (folder := tmp_path / "calm").mkdir()
    (folder / "mod.toml").write_text('id = "calm"\nversion = "1.0.0"\n')
    off = "mod.disable_system('spring_traps', 'run_sector')"
    (folder / "mod.py").write_text(f"def setup(mod):\n    {off}\n")
    mission = open_sandbox(content=load_content([folder]))
    trap = mission.sandbox.place("orb_trap", 0, 0)
    mission.sandbox.set("clock", True)
    digest_after(mission)
    assert trap in [each.entity for each in mission.sandbox.terrain]
    assert mission.sandbox.sector.elapsed == 0


def test_the_window_replays_and_leaves_the_players_folder_alone(
    stillfire, hitstop, tmp_path, monkeypatch
):
    monkeypatch.setenv("HITSTOP_HOME", str(tmp_path / "home"))
    file = tmp_path / "sandbox.replay"
    window = SandboxWindow(stillfire, RunDefinition(seed=2), watch=False, record=file)
    game = Harness(window.app)
    scene = game.scene

    def play(*inputs):
        for each in inputs:
            game.tap(each) if ":" in each else window.app.console(each)
            window.after_frame()
            game.frames()

    play("spawn warden", "key:escape", "key:up", "key:up", "key:up", "key:enter")  # Restart
    play("key:up", "key:enter")  # Yes
    assert (scene.time.paused, scene.time.steps) == (False, 2)
    game.point(950, 190)
    play("mouse:left")
    game.point(300, 300)
    play("mouse:left", "set panel off", "mouse:left", "grant flak 3", "regenerate")
    assert "1 enemies" in window.app.console("sector")
    play("key:escape", "key:up", "key:enter")  # Quit game
    assert window.app.scenes == ()

    window.replays.save()
    assert "Verified" in hitstop("replay", file, "--verify").output
    assert not (tmp_path / "home").exists()


def test_with_no_display_the_command_points_to_python(hitstop, monkeypatch):
    monkeypatch.setattr("ecs.window.has_display", lambda: False)
    done = hitstop("sandbox")
    assert (done.exit_code, "Mission(sandbox=True)" in done.output) == (1, True)


def test_systems_shows_where_a_mods_system_landed(hitstop):
    listed = json.loads(hitstop("systems", "--json", "--mod", MODS / "leech").output)["systems"]
    names = [each["system"] for each in listed]
    at = names.index("drain_shields")
    assert listed[at] == {
        "phase": "FIXED",
        "stage": "behaviour",
        "system": "drain_shields",
        "clock": "SIM",
        "mod": "leech",
        "change": None,
    }
    landing = hitstop("systems", "--mod", MODS / "leech").output.splitlines()[-1].split()
    assert landing == ["leech", "drain_shields", "FIXED", "behaviour", names[at - 1], names[at + 1]]
