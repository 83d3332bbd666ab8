"""Load Stillfire with its definitions 1, 10 and 100 times over, from files on disk.

The extra copies are one mod, in which each definition and each reference has another name. Every
load also pays for the game's `setup` once, so the step from 10 to 100 is the stricter test.
"""

import json
import tomllib

import pytest

from bench import targets
from ecs import Prefab, Scene
from ecs.mods import load
from hitstop.game import BASE_MOD

ROUNDS = 3
CONTENDERS = {"1 time": 1, "10 times": 10, "100 times": 100}


def definitions_of_the_game():
    """By name. Settings are left out, since each is defined only once."""
    kinds = load(base=BASE_MOD).schema()["properties"]
    return {
        f"{kind}.{name}": table
        for file in BASE_MOD.rglob("*.toml")
        for kind, tables in tomllib.loads(file.read_text("utf-8")).items()
        if kinds.get(kind, {}).get("additionalProperties")
        for name, table in tables.items()
    }


def as_toml(value, renamed):
    if isinstance(value, dict):
        pairs = (f'"{key}" = {as_toml(item, renamed)}' for key, item in value.items())
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list):
        return f"[{', '.join(as_toml(item, renamed) for item in value)}]"
    return json.dumps(renamed.get(value, value), ensure_ascii=False)


def write_copies(folder, count):
    definitions = definitions_of_the_game()
    (folder / "mod.toml").write_text('id = "copies"\nversion = "1"')
    for copy in range(count):
        renamed = {name: f"{name}_copy_{copy}" for name in definitions}
        lines = (f"{renamed[name]} = {as_toml(definitions[name], renamed)}" for name in renamed)
        (folder / f"{copy}.toml").write_text("\n".join(lines), encoding="utf-8")


def count_prefabs(content):
    content.install(scene := Scene(seed=1))
    return len(scene.world.catalog(Prefab))


@pytest.mark.benchmark(group=targets.LOADING)
@pytest.mark.parametrize("contender", CONTENDERS)
def test_loading(benchmark, contender, tmp_path):
    times = CONTENDERS[contender]
    write_copies(tmp_path, times - 1)
    content = benchmark.pedantic(load, ([tmp_path],), {"base": BASE_MOD}, rounds=ROUNDS)
    assert content.problems == []
    assert count_prefabs(content) == times * count_prefabs(load(base=BASE_MOD))
