import math

import pytest

from components.actions import Boost, Harm, Protect, Reinforce, Repair, scaled
from components.combat import Shield
from components.effect_rules import Condition, card_lines
from components.effects import Artifact, ArtifactDef, FitModule, GainArtifact, Module, ModuleDef
from components.escorts import Escort
from components.weapons import Fired, Weapon
from ecs import App, Clock, Position, Prefab, system
from tests.systems.effects.rig import Rig, effect, named, stillfire


def test_an_artifact_rises_a_tier_at_a_time_and_stays_at_the_top():
    rig = Rig()
    tiers = [rig.gain("artifact.lance").world.gather(Artifact)[Artifact].tier for _ in range(6)]
    assert [tier.tolist() for tier in tiers] == [[1], [2], [3], [4], [5], [5]]


def test_a_higher_tier_takes_the_place_of_the_lower():
    aegis = named("artifact.aegis")
    extra = aegis.effects[0].actions[0].shield * aegis.tiers[1]
    rig = Rig().gain(aegis.name).send(frames=3).gain(aegis.name)
    assert (rig[Shield].charge, rig[Shield].maximum) == (20 + extra, 50 + extra)


def test_a_module_is_fitted_once():
    rig = Rig().fit(effect(Repair(1)))
    rig.send(FitModule(rig.world.catalog(ModuleDef)["module.test"]))
    assert len(rig.world.gather(Module)) == 1


def test_droids_circle_the_ship_with_guns_of_their_tier():
    rig = Rig().gain("artifact.droid").gain("artifact.droid", times=3)
    rig[Position].x = 1000
    droids = list(rig.send().world.each(Escort, Position))
    for _, (escort, at) in droids:
        assert math.hypot(at.x - 1000, at.y) == pytest.approx(escort.distance)
    assert sum(at.x for _, (_, at) in droids) == pytest.approx(2000)
    assert rig.world.gather(Weapon)[Weapon].level.tolist() == [4, 4]


def test_deploying_stops_at_the_most():
    deploy = named("artifact.droid").effects[0].actions[0]
    assert len(Rig().send(*[deploy] * 20).world.gather(Escort)) == deploy.most


def test_a_ship_with_everything_fights_and_its_droid_fires(run):
    for artifact in run.world.catalog(ArtifactDef):
        for _ in artifact.tiers:
            run.send(GainArtifact(artifact))
    for module in run.world.catalog(ModuleDef):
        run.send(FitModule(module))
    fired, app = [], App()
    run.add_system(system(clock=Clock.SIM)(lambda tick: fired.extend(tick.read(Fired))))
    run.world.catalog(Prefab)["enemy.orb"].spawn(run.world, Position(200, 0))
    app.push(run)
    for _ in range(30):
        app.frame(1 / 60)
    assert "weapon.droid" in {shot.weapon.name for shot in fired}


def test_every_tier_of_every_artifact_reads_differently_and_fits_a_card():
    artifacts = list(stillfire().catalog(ArtifactDef))
    assert len(artifacts) >= 12
    cards = [tuple(module.describe()) for module in stillfire().catalog(ModuleDef)]
    for artifact in artifacts:
        tiers = {tuple(artifact.describe(tier)) for tier in range(1, 6)}
        assert len(tiers) == len(artifact.tiers) == 5
        cards += tiers
    assert all(1 <= len(lines) <= 4 and max(map(len, lines)) <= 30 for lines in cards)


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (scaled(Boost("fire_rate", 0.15), 1.25), "+19% fire rate"),
        (scaled(Boost("xp", -0.1, duration=30), 3), "-30% XP for 30s"),
        (scaled(Reinforce(hull=25, armour=0.1), 3), "+75 max hull, +0.3 armour"),
        (scaled(Protect(2), 1.5), "Invulnerable for 3s"),
        (Repair(1234567.8), "Repair 1234568 hull"),
        (Harm(shield=0.5), "Lose 50% shield"),
    ],
)
def test_actions_tell_their_numbers(action, words):
    assert action.describe() == words


def test_an_effect_tells_when_and_what():
    low = (Condition(gauge="hull", at_most=0.3),)
    told = effect(Repair(2), when="kill", only_if=low, chance=0.1, cooldown=3).describe(1.5)
    assert told == ["On a kill at 30% hull or less, 10% chance, once in 3s:", "Repair 3 hull"]


def test_many_effects_still_make_four_lines():
    lines = card_lines([effect(Repair(1), Protect(1), every=2)] * 6)
    assert lines == ["Every 2s: Repair 1 hull, Invulnerable for 1s"] * 3 + ["and 3 more effects"]
