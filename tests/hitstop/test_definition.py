import math

import pytest

from components.run_definition import Knobs, RunDefinition
from components.weapons import WeaponDef
from hitstop.definition import DefinitionError, checked


def test_short_names_and_plain_data_become_a_full_definition(stillfire):
    written = {"seed": 3, "ship": "kestrel", "weapons": ["weapon.pulse"], "knobs": {"xp": 2}}
    full = RunDefinition(seed=3, ship="ship.kestrel", weapons=("weapon.pulse",), knobs=Knobs(xp=2))
    assert checked(stillfire, written) == checked(stillfire, full) == full


@pytest.mark.parametrize(
    ("definition", "message"),
    [
        ({"shipp": "kestrel"}, "shipp: no such field; did you mean 'ship'"),
        ({"knobs": {"enemy_hul": 2}}, "knobs.enemy_hul: no such field; did you mean 'enemy_hull'"),
        ({"seed": "one"}, "seed: Expected `int`"),
        ({"weapons": "pulse"}, "weapons: Expected `array"),
        ({"weapons": ["pulse", 4]}, r"weapons\[1\]: Expected `str`"),
        ({"knobs": 2}, "knobs: Expected `object`"),
        ({"ship": "barge"}, "ship: no ship is named 'barge'; there are .*kestrel"),
        ({"planet": "ship.kestrel"}, "planet: no planet"),
        ({"artifacts": ["nothing"]}, "artifacts: no artifact"),
        ({"modules": [""]}, "modules: no module"),
        (RunDefinition(knobs=Knobs(enemy_hull=0)), "knobs.enemy_hull: Expected `float` > 0"),
        (RunDefinition(knobs=Knobs(xp=math.nan)), "knobs.xp: Expected"),
        (RunDefinition(runs_played=-1), "runs_played: Expected `int` >= 0"),
        (7, "definition: expected"),
    ],
)
def test_a_bad_definition_names_the_field(stillfire, definition, message):
    with pytest.raises(DefinitionError, match=f"^{message}"):
        checked(stillfire, definition)


def test_more_weapons_than_slots_are_refused(stillfire, run):
    names = [weapon.name for weapon in run.world.catalog(WeaponDef)][:5]
    with pytest.raises(DefinitionError, match=r"^weapons: a ship has 4 slots, not 5"):
        checked(stillfire, {"weapons": names})
