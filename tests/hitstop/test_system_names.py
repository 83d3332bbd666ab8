"""Mods replace and disable the game's systems by name, so no name may go."""

import json
from pathlib import Path

from typer.testing import CliRunner

from components.run_definition import RunDefinition
from hitstop.cli import app
from hitstop.game import new_run
from tests.ecs.mods.toy import manifest, write_files

PINNED = Path(__file__).with_name("system_names.txt")
MOD = """
from ecs import Clock, system

def setup(mod):
    mod.disable_system("build_heat")
    mod.replace_system("fly_ship", system(clock=Clock.SIM)(lambda tick: None))
"""


def test_every_pinned_name_is_still_a_system(stillfire):
    """To rename a system's function, add it with `name=` its old name."""
    pinned = set(PINNED.read_text(encoding="utf-8").split())
    assert sorted(pinned - set(new_run(stillfire, RunDefinition()).systems)) == []


def test_the_command_shows_what_mods_have_changed(tmp_path):
    write_files(tmp_path, {"mod.toml": manifest("cool"), "mod.py": MOD})
    printed = CliRunner().invoke(app, ["systems", "--json", "--mod", str(tmp_path)]).output
    changes = {
        row["system"]: row["change"] for row in json.loads(printed)["systems"] if row["change"]
    }
    assert changes == {"build_heat": "disabled by cool", "fly_ship": "replaced by cool"}
