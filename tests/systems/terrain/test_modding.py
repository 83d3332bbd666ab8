from components.chunks import ScatterDef
from components.heat import Heating
from components.terrain import Prop
from components.terrain_hazards import RacerLane, Vent
from hitstop.game import load_content
from tests.systems.terrain.rig import STREAMING, Voyage
from tests.test_docs import ROOT, blocks


def test_the_manuals_example_works(tmp_path):
    (tmp_path / "mod.toml").write_text('id = "quarry"\nversion = "1.0.0"\n')
    (tmp_path / "quarry.toml").write_text(
        "".join(blocks(ROOT / "docs/stillfire/terrain.md", "toml"))
    )
    content = load_content([tmp_path])
    assert content.problems == []
    voyage = Voyage(content, *STREAMING, terrain=2)
    voyage.frames()
    world = voyage.world
    assert (world.gather(Prop)[Prop].xp == 40).sum() >= 6
    assert world.catalog(ScatterDef)["scatter.traps"].prefabs[-1].name == "feature.brute_trap"
    assert world.resource(Heating).build == 2.5


def test_the_manuals_planet_works(tmp_path):
    (tmp_path / "mod.toml").write_text('id = "works"\nversion = "1.0.0"\n')
    (tmp_path / "works.toml").write_text(
        "".join(blocks(ROOT / "docs/stillfire/planets.md", "toml"))
    )
    content = load_content([tmp_path])
    assert content.problems == []
    for planet, lanes in ("foundry", 4 * 4), ("rime", 0):
        voyage = Voyage(content, *STREAMING, terrain=1, planet=f"planet.{planet}")
        voyage.frames()
        assert voyage.world.count(RacerLane) == lanes
        assert voyage.world.count(Vent) > 0
