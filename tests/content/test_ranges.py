"""What `hitstop check` accepts can be played."""

import pytest

from hitstop import Mission
from hitstop.game import load_content


@pytest.fixture
def patched(tmp_path):
    def load(patch):
        (tmp_path / "mod.toml").write_text('id = "odd"\nversion = "1"')
        (tmp_path / "data.toml").write_text(f"[patch]\n{patch}")
        return load_content([tmp_path])

    return load


def fields_in(schema):
    """Each name in a JSON Schema, with what it says of it."""
    for name, inner in schema.items() if isinstance(schema, dict) else enumerate(schema):
        if isinstance(inner, dict | list):
            yield name, inner
            yield from fields_in(inner)


def test_every_colour_is_held_to_24_bits(stillfire):
    colours = [
        (field.get("minimum"), field.get("maximum"))
        for name, field in fields_in(stillfire.schema())
        if str(name).endswith(("color", "tint")) and field.get("type") == "integer"
    ]
    assert set(colours) == {(0, 0xFFFFFF)}


REFUSED = {
    "enemy.orb.set.enemy.color": "0x1000000",
    "enemy.brute.set.brute.color": "-1",
    "enemy.orb.set.chase.speed": "1e300",
    "camera.set.zoom": "1e-6",
    "pool.spark.set.capacity": "1_000_000_000",
    "warp_look.set.marks": "1_000_000_000",
    "area_look.set.burst.0.pool": '""',
    "spawner.set.wave_period": "1e-300",
}


def test_a_value_that_would_stop_the_game_is_refused_by_name(patched):
    content = patched("\n".join(f"{key} = {value}" for key, value in REFUSED.items()))
    assert {problem.key for problem in content.errors} == {f"patch.{key}" for key in REFUSED}


def test_a_sector_of_no_length_is_played(stillfire):
    with Mission({"knobs": {"duration": 0}}, content=stillfire) as mission:
        mission.frame(0)
        mission.frame(0.1)
        assert mission.phase != "playing"


MISCAST = {
    "ship.kestrel.set.body": ("enemy.orb", "a [body.*]"),
    "feature.orb_trap.set.trap.enemy": ("bullet.bolt", "an [enemy.*]"),
    # With no fight of its own, a boss would have no attacks, no bar and half a picture.
    "affix.summoner.set.summoner.minion": ("boss.warden", "an [enemy.*]"),
    "lesson.charger.set.enemy": ("bullet.bolt", "an [enemy.*] or [boss.*]"),
}


def test_a_prefab_of_the_wrong_kind_is_refused(patched):
    content = patched("\n".join(f'{key} = "{name}"' for key, (name, _) in MISCAST.items()))
    assert {problem.key: problem.cause for problem in content.errors} == {
        f"patch.{key}": f"must be {kind} prefab, not {name!r}"
        for key, (name, kind) in MISCAST.items()
    }
