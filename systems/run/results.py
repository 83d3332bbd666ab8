"""Summing a run up, and scoring it."""

from collections import defaultdict
from operator import attrgetter

from msgspec import structs

from components.effects import Artifact
from components.experience import Experience, Streak
from components.results import (
    Combat,
    Economy,
    Exploration,
    Medal,
    Performance,
    Progression,
    Results,
    Scoring,
    Tally,
)
from components.rewards import Rewards
from components.run import Run
from components.run_definition import RunDefinition
from components.sectors import Course, Sector
from ecs import World, math
from systems.timing import MINUTE
from systems.weapons.offers import mounted


def results_so_far(world: World) -> Results:
    """How the run stands, in any phase. It changes nothing."""
    return scored(_measured(world), world.resource(Scoring))


def scored(results: Results, scoring: Scoring) -> Results:
    """The results with their grades, score and medal."""
    earned: dict[str, float] = defaultdict(float)
    possible: dict[str, float] = defaultdict(float)
    for goal in scoring.goals:
        section, _, _ = goal.measure.partition(".")
        earned[section] += goal.weight * min(attrgetter(goal.measure)(results) / goal.target, 1)
        possible[section] += goal.weight
    score = round(100 * math.fsum(earned.values()) / math.fsum(possible.values()))
    medal = None if results.recovered else medal_for(score, scoring)
    grades = {section: round(earned[section] / possible[section], 3) for section in possible}
    return structs.replace(results, score=score, medal=medal.title if medal else "", grades=grades)


def medal_for(score: int, scoring: Scoring) -> Medal | None:
    earned = (medal for medal in scoring.medals if medal.score <= score)
    return max(earned, key=attrgetter("score"), default=None)


def _measured(world: World) -> Results:
    run, tally, sector = world.resource(Run), world.resource(Tally), world.resource(Sector)
    experience = world.resource(Experience)
    per_second = 1 / run.seconds if run.seconds else 0.0
    return Results(
        outcome=run.outcome,
        seconds=round(run.seconds, 3),
        sector=sector.number,
        level=experience.level,
        kills=run.kills,
        score=0,
        medal="",
        ship=run.ship,
        planet=run.planet,
        challenge=world.resource(RunDefinition).challenge,
        cause_of_death=tally.last_harm if run.outcome == "lost" else "",
        recovered=tally.recovered,
        performance=Performance(
            damage_per_second=round(tally.damage_dealt * per_second, 1),
            kills_per_minute=round(run.kills * per_second * MINUTE, 1),
            best_streak=world.resource(Streak).best,
            revives_used=tally.revives,
        ),
        progression=Progression(
            sectors_cleared=sector.number - 1 + sector.cleared,
            sectors=len(world.resource(Course).sectors),
            level=experience.level,
            tier=run.progress,
        ),
        combat=Combat(
            kills=run.kills,
            bosses=tally.bosses,
            damage_dealt=round(tally.damage_dealt, 1),
            damage_taken=round(tally.damage_taken, 1),
            damage_by_weapon=_ranked(tally.dealt_by, tally.damage_dealt),
            damage_by_enemy=_ranked(tally.taken_from, tally.damage_taken),
        ),
        economy=Economy(
            xp=round(float(experience.earned), 1),
            rewards=world.resource(Rewards).taken,
            weapons=len(mounted(world)),
            artifacts=world.count(Artifact),
        ),
        exploration=Exploration(
            distance=round(tally.distance, 1),
            farthest=round(tally.farthest, 1),
            pickups=tally.pickups,
            events=tally.events,
        ),
    )


def _ranked(known: dict[str, float], total: float) -> dict[str, float]:
    """Most first, with what has no known cause under the empty name."""
    every = known | {"": total - math.fsum(known.values())}
    ranked = sorted(every.items(), key=lambda each: (-each[1], each[0]))
    return {name: shown for name, harm in ranked if (shown := round(harm, 1)) > 0}
