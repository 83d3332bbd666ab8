import pytest

from components.areas import Strike
from components.bosses import Arena, Boss, BossPart
from components.combat import Bullet, Health, Invulnerable, Shield, Side
from components.enemies import Enemy
from components.results import GameOver, Medal, Scoring
from components.rewards import Family, QueueReward
from components.run import (
    Abandon,
    DeclineRevive,
    EndCinematic,
    Recover,
    Recovery,
    Revive,
    ReviveDismissed,
    ReviveOffered,
    Run,
)
from components.screens import Refused, RunPhase
from components.sectors import Sector
from components.shots import ShipShot
from components.time_bending import StopTime
from ecs import Collider, Position, TimeEffect
from systems.run.ending import revive_is_offered
from systems.run.results import results_so_far
from systems.screens import open_screen
from systems.weapons.offers import mounted
from tests.systems.run.rig import Flight


def bullet(flight, hits):
    return flight.world.spawn(Position(900, 0), Bullet(5), Collider(layer=0, hits=hits))


def strike(flight, harms):
    return flight.world.spawn(Position(900, 0), Strike(10, 5, harms, delay=9))


def enemy(flight, x):
    return flight.world.spawn(Position(x, 0), Enemy(0), Health(5), Collider(layer=Side.ENEMY))


def test_three_seconds_of_cinematic_and_7_75_to_answer_at_any_speed():
    flight = Flight()
    flight[Health].hull = 0
    flight.app.speed = 4
    flight.run()
    steps = flight.time.steps
    flight.run(3 - 1 / 60)
    assert (flight.phase, revive_is_offered(flight.world)) == (RunPhase.DEAD, False)
    flight.run()
    assert flight.heard[ReviveOffered] == [ReviveOffered(left=3, seconds=7.75)]
    flight.run(7.75 - 1 / 60)
    assert revive_is_offered(flight.world)
    flight.run()
    assert flight.heard[ReviveDismissed] == [ReviveDismissed(revived=False)]
    assert (flight.phases, flight[Run].outcome) == (["DEAD", "RESULTS"], "lost")
    flight.run(1)
    assert (flight.time.steps, len(flight.heard[GameOver]), flight.heard[Refused]) == (steps, 1, [])


def test_death_cancels_an_open_screen_with_no_moment_of_play_between():
    flight = Flight()
    reward = open_screen(flight.world, RunPhase.LEVELUP, "reward")
    flight[Health].hull = 0
    flight.world.get(reward, TimeEffect).factor = 1
    flight.run()
    assert not flight.world.exists(reward)
    assert (flight.phases, flight.time.active_labels) == (["LEVELUP", "DEAD"], ["death"])


def test_a_revive_mends_protects_sweeps_and_strikes():
    flight = Flight()
    flight.get_offer()
    flight[Shield].charge = 0
    hostile = [bullet(flight, Side.SHIP), strike(flight, Side.SHIP)]
    friendly = [bullet(flight, Side.ENEMY), strike(flight, Side.ENEMY)]
    near, far = enemy(flight, 100), enemy(flight, 700)
    flight.do(Revive())
    assert (flight[Health].hull, flight[Shield].charge, flight[Invulnerable].left) == (50, 50, 3)
    assert (flight.phase, flight.time.active_labels) == (RunPhase.PLAYING, [])
    assert flight.heard[ReviveDismissed] == [ReviveDismissed(revived=True)]
    flight.run()
    alive = list(filter(flight.world.exists, [*hostile, *friendly, near, far]))
    assert alive == [*friendly, far]
    assert len(mounted(flight.world)) == 1


def test_a_reward_earned_as_the_ship_died_opens_after_the_revive():
    flight = Flight()
    flight.scene.send(QueueReward(Family.LEVEL_UP))
    flight.get_offer()
    flight.do(Revive())
    flight.run()
    assert flight.phases == ["DEAD", "PLAYING", "LEVELUP"]


def test_the_autopilot_revives_three_times_and_then_loses():
    flight = Flight(autopilot=True)
    for _ in range(3):
        flight.die()
        flight.until(RunPhase.PLAYING)
    flight.die()
    flight.until(RunPhase.RESULTS)
    assert [offer.left for offer in flight.heard[ReviveOffered]] == [3, 2, 1]
    assert flight.heard[ReviveDismissed] == [ReviveDismissed(revived=True)] * 3
    (over,) = flight.heard[GameOver]
    assert (over.results.outcome, over.results.performance.revives_used) == ("lost", 3)


def test_a_boss_fight_carries_on_after_a_revive():
    flight = Flight(sector=3)
    flight.get_offer()
    flight.do(Revive())
    flight.run(0.1)
    assert [len(flight.world.gather(kind)) for kind in (Boss, Arena, BossPart)] == [1, 1, 3]


@pytest.mark.parametrize("answer", [Revive(), DeclineRevive(), Abandon()])
def test_dying_on_one_step_with_the_last_boss_wins(answer):
    flight = Flight(sector=5)
    flight.world.write(flight.world.gather(Boss).entities, Health, hull=0.0)
    flight.get_offer()
    flight.do(answer)
    flight.until(RunPhase.RESULTS)
    assert [over.results.outcome for over in flight.heard[GameOver]] == ["won"]


def test_commands_out_of_their_phase_are_refused_and_change_nothing():
    flight = Flight()
    assert all(map(flight.refuses, [Revive(), DeclineRevive(), EndCinematic()]))
    flight.die()
    assert all(map(flight.refuses, [Revive(), DeclineRevive(), Recover()]))
    flight.do(EndCinematic())
    assert flight.refuses(EndCinematic())
    flight.do(Abandon())
    assert flight.heard[ReviveDismissed] == [ReviveDismissed(revived=False)]
    assert all(map(flight.refuses, [Revive(), Abandon(), Recover(), EndCinematic()]))


@pytest.mark.parametrize("phase", ["PLAYING", "LEVELUP", "LEVEL_ADVANCE", "DEAD"])
def test_abandon_reaches_the_results_from_any_phase(phase):
    flight = Flight()
    flight[Sector].elapsed = 240
    if phase == "DEAD":
        flight[Health].hull = 0
    flight.until(RunPhase[phase])
    flight.do(Abandon())
    flight.run(0.5)
    assert (flight.phase, flight.time.active_labels) == (RunPhase.RESULTS, ["results"])
    assert [over.results.outcome for over in flight.heard[GameOver]] == ["abandoned"]


def test_recover_heals_and_clears_the_field_but_for_the_boss_and_its_arena():
    flight = Flight(sector=3)
    cleared = [enemy(flight, 50), bullet(flight, Side.SHIP), strike(flight, Side.SHIP)]
    flight[Health].hull, flight[Shield].charge = 1, 0
    flight.do(Recover())
    assert not any(map(flight.world.exists, cleared))
    assert [len(flight.world.gather(kind)) for kind in (Boss, Arena, BossPart)] == [1, 1, 3]
    assert (flight[Health].hull, flight[Shield].charge) == (100, 50)


def test_recovering_protects_the_ship_briefly_and_costs_the_run_its_medal():
    flight = Flight()
    flight.tune(Scoring, medals=(Medal(title="Tin", score=0, color=0),))
    flight.world.remove(flight.ship, Invulnerable)
    before = results_so_far(flight.world)
    flight.do(Recover())
    after = results_so_far(flight.world)
    assert [(each.recovered, each.medal) for each in (before, after)] == [
        (False, "Tin"),
        (True, ""),
    ]
    assert flight[Invulnerable].left == flight[Recovery].invulnerable_for == 2


def test_a_revives_shockwave_does_not_wait_for_a_time_stop_to_end():
    flight = Flight()
    flight.scene.send(StopTime(duration=5, spares=(ShipShot,)))
    flight.run(0.05)
    flight.get_offer()
    flight.do(Revive())
    flight.run(0.05)
    assert flight.world.count(Strike) == 0
