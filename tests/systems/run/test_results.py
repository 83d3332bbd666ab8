import msgspec
import pytest

from components.combat import Damage, Health, Invulnerable
from components.pickups import Collected
from components.results import Combat, Goal, Medal, Progression, Results, Scoring
from ecs import Position
from systems.run.results import results_so_far, scored
from tests.rig import ids
from tests.systems.run.rig import Flight

SCORING = Scoring(
    goals=(
        Goal(measure="combat.kills", target=100, weight=2),
        Goal(measure="combat.bosses", target=2, weight=1),
        Goal(measure="progression.sectors_cleared", target=5, weight=1),
    ),
    medals=(Medal(title="Gold", score=75, color=0), Medal(title="Tin", score=25, color=0)),
)


@pytest.mark.parametrize(
    ("kills", "bosses", "sectors", "score", "medal", "combat"),
    [
        (0, 0, 0, 0, "", 0),
        (48, 0, 0, 24, "", 0.32),
        (50, 0, 0, 25, "Tin", 0.333),
        (9999, 2, 0, 75, "Gold", 1),
        (100, 2, 5, 100, "Gold", 1),
    ],
)
def test_the_score_is_the_share_of_the_goals_met(kills, bosses, sectors, score, medal, combat):
    figures = msgspec.structs.replace(
        Results(outcome="lost", seconds=0, sector=1, level=1, kills=0, score=0, medal=""),
        combat=Combat(kills=kills, bosses=bosses),
        progression=Progression(sectors_cleared=sectors),
    )
    results = scored(figures, SCORING)
    assert (results.score, results.medal, results.grades["combat"]) == (score, medal, combat)


def test_results_so_far_count_what_happened_and_survive_json():
    flight = Flight(weapons=())
    flight.world.remove(flight.ship, Invulnerable)
    crate = flight.world.spawn(Position(500, 0), Health(100))
    flight.scene.send(Damage(ids(flight.ship, crate, crate), 7.0, lingering=True))
    flight.scene.send(Collected(0, 0))
    flight.app.input.press("right")
    flight.run(1 - 1 / 60)
    before, results = flight.world.digest(), results_so_far(flight.world)
    assert flight.world.digest() == before
    assert (results.outcome, results.seconds, results.exploration.pickups) == ("playing", 1, 1)
    assert (results.combat.damage_taken, results.performance.damage_per_second) == (7, 14)
    flown = pytest.approx(flight[Position].x, abs=0.1)
    assert (results.exploration.distance, results.exploration.farthest) == (flown, flown)
    assert msgspec.json.decode(msgspec.json.encode(results), type=Results) == results


def test_there_are_results_before_the_first_step(run):
    results = results_so_far(run.world)
    assert (results.seconds, results.performance.kills_per_minute, results.medal) == (0, 0, "")
