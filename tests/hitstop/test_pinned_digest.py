"""One seed gives one digest on every processor, system, Python and numpy, with or without numba."""

import subprocess
import sys

from components.bosses import BossDefeated
from components.run_definition import Knobs, RunDefinition
from ecs import App, Clock, Tick, system
from hitstop.game import load_content, new_run

# A change of rules changes this. Paste in the digest that the failing test prints.
PINNED = "cb157332657a8ffe5a9021eccbde10a1"

WEAPONS = "weapon.seeker", "weapon.flak", "weapon.blades", "weapon.lance"
QUICK_RUN = RunDefinition(
    seed=1, weapons=WEAPONS, knobs=Knobs(duration=0.01, enemy_hull=0.002, enemy_count=8, terrain=2)
)
# What numpy and glibc do on a processor with no fused multiply-add. Others ignore the variables.
OLDER_PROCESSOR = {
    "NPY_DISABLE_CPU_FEATURES": "X86_V3 AVX2 FMA3",
    "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX2,-FMA",
}


def digest_after_a_boss(content):
    app, scene = App(), new_run(content, QUICK_RUN, autopilot=True, god=True, picture=False)
    defeats = []

    @system(clock=Clock.SIM)
    def note_defeats(tick: Tick) -> None:
        defeats.extend(tick.read(BossDefeated))

    scene.add_system(note_defeats)
    app.push(scene)
    while not defeats:
        assert scene.time.steps < 3000, "the run no longer beats a boss quickly"
        app.frame(1 / 60)
    return scene.world.digest()


def test_a_run_through_a_boss_has_the_pinned_digest(stillfire):
    assert digest_after_a_boss(stillfire) == PINNED


def test_it_is_the_same_on_an_older_processor_without_numba(displayless_env):
    env = displayless_env | OLDER_PROCESSOR | {"HITSTOP_NUMBA": "0", "PYTHONHASHSEED": "1"}
    done = subprocess.run([sys.executable, __file__], env=env, capture_output=True, text=True)
    assert done.stdout.strip() == PINNED, done.stderr


if __name__ == "__main__":
    print(digest_after_a_boss(load_content()))
