"""Cards in a whole run, with the game's own definitions."""

import pytest
from msgspec.structs import replace

from components.combat import Damage, Shield
from components.experience import Experience, GainXp, Levels
from components.rewards import Card, PickCard, RewardScreen, UpgradeDef
from components.run import DeathScreen, Run
from components.ship import Autopilot, Ship
from components.weapons import Weapon, WeaponDef
from ecs import App
from tests.rig import ids


@pytest.fixture
def app(run):
    app = App()
    app.push(run)
    return app


def frames(app, count):
    for _ in range(count):
        app.frame(1 / 60)


def cards(run):
    return [card for _, (card,) in run.world.each(Card)]


def picks_taken(run):
    weapon_levels = sum(weapon.level for _, (weapon,) in run.world.each(Weapon))
    return weapon_levels - 1 + sum(run.world.resource(Experience).upgrades.values())


def test_a_level_up_freezes_the_world_until_a_card_is_picked(app, run):
    app.speed = 4
    run.send(GainXp(50))
    frames(app, 100)
    assert run.time.steps == 1
    assert run.time.active_labels == ["level-up"]
    assert len({(card.weapon or card.upgrade).name for card in cards(run)}) == 3
    run.command(PickCard(1))
    frames(app, 1)
    assert (run.time.effective_scale, cards(run), picks_taken(run)) == (4, [], 1)


def test_rewards_open_one_at_a_time_and_a_double_pick_counts_once(app, run):
    run.send(GainXp(50 + 100 + 150))
    frames(app, 1)
    for level in (2, 3, 4):
        assert [screen.level for _, (screen,) in run.world.each(RewardScreen)] == [level]
        run.command(PickCard(0))
        run.command(PickCard(0))
        frames(app, 3)
    assert (picks_taken(run), run.time.active_labels) == (3, [])


def test_a_slot_with_no_card_leaves_the_reward_open(app, run):
    run.send(GainXp(50))
    frames(app, 1)
    run.command(PickCard(7))
    frames(app, 1)
    assert len(cards(run)) == 3


def test_an_empty_pool_never_leaves_the_game_stuck(app, run):
    for kind in (WeaponDef, UpgradeDef):
        for definition in list(run.world.catalog(kind)):
            run.world.catalog(kind).add(replace(definition, weight=0))
    run.send(GainXp(150))
    frames(app, 10)
    assert (run.time.steps, run.world.resource(Experience).rewards_waiting) == (10, 0)


def test_what_is_at_its_limit_or_has_no_slot_is_not_offered(app, run):
    run.world.add_resource(replace(run.world.resource(Levels), cards=99, weapon_slots=1))
    run.world.resource(Experience).upgrades["upgrade.armour"] = 3
    run.send(GainXp(50))
    frames(app, 1)
    offered = {(card.weapon or card.upgrade).name: card.level for card in cards(run)}
    assert (offered["weapon.pulse"], offered["upgrade.damage"]) == (2, 1)
    assert not offered.keys() & {"weapon.seeker", "upgrade.armour"}


def test_the_autopilot_reads_the_cards_and_then_picks(app, run):
    run.world.add_batch(run.world.gather(Ship).entities, Autopilot())
    run.send(GainXp(50))
    frames(app, 30)
    assert len(cards(run)) == 3
    frames(app, 60)
    assert (picks_taken(run), [step for step, _ in run.command_log]) == (1, [1])


def test_dying_on_the_step_of_a_level_up_opens_no_reward(app, run):
    frames(app, 100)
    ((ship, (shield,)),) = run.world.each(Shield)
    shield.charge = shield.quiet = 0
    run.send(GainXp(50))
    run.send(Damage(ids(ship), 1000.0))
    frames(app, 60)
    assert (run.world.resource(Run).outcome, run.time.active_labels) == ("dead", ["death"])
    assert len(run.world.gather(DeathScreen)) == 1
    assert (cards(run), len(run.world.gather(Weapon))) == ([], 0)
