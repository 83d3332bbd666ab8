import pytest

from components.combat import Invulnerable, Shield
from components.effects import FitModule
from components.run import Run, TierAdvanced
from components.run_definition import Knobs
from components.sectors import Difficulty, PlanetDef, Pressure, Sector, SectorStarted
from components.ship import ShipDef
from ecs import Scene
from systems.hud.gear import artifacts_of
from systems.weapons.offers import mounted
from tests.systems.run.rig import Flight, content


def weapons(flight):
    return [weapon.kind.name for weapon in mounted(flight.world)]


def test_a_scene_with_no_definition_takes_the_defaults():
    scene = Scene(seed=1)
    content().install(scene)
    assert scene.world.resource(Run) == Run(
        revives_left=3, ship="ship.kestrel", planet="planet.meridian"
    )
    assert scene.world.resource(Sector) == Sector(1, duration=240)


def test_a_run_starts_in_sector_one_briefly_invulnerable():
    flight = Flight()
    assert [started.number for started in flight.heard[SectorStarted]] == [1]
    assert flight[Invulnerable].left > 0


def test_each_ship_has_its_own_weapon_module_and_shield():
    seen = []
    for ship in Flight().world.catalog(ShipDef):
        flight = Flight(ship=ship.name, hears=[FitModule])
        shield, (fitted,) = flight[Shield], flight.heard[FitModule]
        numbers = shield.regen_delay, shield.regen_rate, shield.fill_time
        seen.append((*weapons(flight), fitted.module.name, *numbers))
    assert [len(set(column)) for column in zip(*seen, strict=True)] == [3] * 5


def test_weapons_replace_the_ships_own_and_modules_join_them():
    flight = Flight(
        weapons=("weapon.seeker", "weapon.scatter"),
        artifacts=("artifact.aegis",),
        modules=("module.overcharger", "module.slipstream"),
        hears=[FitModule],
    )
    assert weapons(flight) == ["weapon.seeker", "weapon.scatter"]
    assert [artifact.kind.name for artifact in artifacts_of(flight.world)] == ["artifact.aegis"]
    fitted = [fit.module.name for fit in flight.heard[FitModule]]
    assert fitted == ["module.slipstream", "module.overcharger"]
    assert weapons(Flight(weapons=())) == []


def test_the_knobs_of_run_planet_sector_and_challenge_multiply():
    flight = Flight(sector=2, planet="planet.rime", challenge=True, knobs=Knobs(enemy_hull=2))
    planet = flight.world.catalog(PlanetDef)["planet.rime"].knobs.enemy_hull
    sector = flight.heard[SectorStarted][-1].sector.knobs.enemy_hull
    challenge = flight[Pressure].challenge.enemy_hull
    assert min(planet, sector, challenge) > 1
    assert flight[Difficulty].enemy_hull == pytest.approx(2 * planet * sector * challenge)


def test_gentleness_wears_off_over_the_first_runs():
    usual = Flight()
    pressure, full = usual[Pressure], usual[Difficulty].enemy_damage
    runs = range(pressure.gentle_runs + 2)
    damage = [Flight(runs_played=played)[Difficulty].enemy_damage for played in runs]
    assert damage[0] == pytest.approx(full * pressure.gentle.enemy_damage)
    assert damage[0] < damage[1] < full
    assert damage[-2:] == [full, full]


def test_progress_is_kills_over_15_plus_seconds_over_30():
    flight = Flight()
    flight[Run].kills = 29
    flight.run(2 - 2 / 60)
    assert flight[Run].progress == 1
    flight.run()
    assert (flight.time.steps, flight[Run].progress) == (120, 2)
    assert flight.heard[TierAdvanced] == [TierAdvanced(1), TierAdvanced(2)]
