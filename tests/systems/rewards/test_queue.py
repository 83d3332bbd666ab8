import pytest

from components.cards import CardMenu
from components.combat import Damage, Invulnerable, Shield
from components.effects import Artifact, ArtifactDef, GainArtifact
from components.experience import Experience
from components.rewards import Card, Family, PickCard, QueueReward, RewardShown, UpgradeDef
from components.run import Abandon
from components.screens import RunPhase
from components.sectors import SectorCleared
from ecs import TimeEffect
from systems.screens import open_screen, phase_of
from tests.rig import ids
from tests.systems.rewards.rig import POOLS, Rig


@pytest.mark.parametrize("family", Family)
def test_the_world_holds_while_the_reveal_moves_and_the_scale_comes_back(family):
    rig = Rig()
    rig.open(family)
    rig.app.speed = 4
    steps, age = rig.time.steps, rig.world.resource(CardMenu).age
    rig.run(0.5)
    assert (rig.time.steps, rig.time.effective_scale) == (steps, 0)
    assert rig.world.resource(CardMenu).age == pytest.approx(age + 0.5)
    assert phase_of(rig.world) is RunPhase.LEVELUP
    if not rig.screen.automatic:
        rig.run(10)
        assert rig.time.steps == steps
        rig.do(PickCard(0))
    rig.step()
    while rig.screen:  # a consolation's XP buys levels
        rig.do(PickCard(0))
        rig.step()
    assert (rig.time.effective_scale, rig.time.active_labels, rig.refusals) == (4, [], [])


@pytest.mark.parametrize(
    ("family", "count", "sources", "automatic"),
    [
        (Family.LEVEL_UP, 3, {"upgrades", "new_weapons", "weapon_levels"}, False),
        (Family.WEAPON_CHEST, 3, {"new_weapons"}, False),
        (Family.ARTIFACT_BOX, 1, {"artifact_tiers"}, False),
        (Family.END_OF_LEVEL, 3, {"new_artifacts"}, False),
        (Family.SHOOTING_STAR, 2, {"categories"}, False),
        (Family.EVENT, 1, {"upgrades", "weapon_levels"}, True),
    ],
)
def test_each_family_offers_its_own(family, count, sources, automatic):
    rig = Rig()
    shown = rig.listen(RewardShown)
    rig.scene.send(GainArtifact(rig.world.catalog(ArtifactDef)["relic0"]))
    rig.open(family)
    assert (len(set(rig.names)), rig.screen.automatic) == (count, automatic)
    assert {card.source for card in rig.cards} <= sources
    assert [event.family for event in shown] == [family]


def test_rewards_open_in_order_on_consecutive_steps_and_a_double_pick_counts_once():
    families = [Family.END_OF_LEVEL, Family.ARTIFACT_BOX, Family.LEVEL_UP]
    rig = Rig().open(*families)
    for steps, family in enumerate(families, 2):
        assert (rig.time.steps, rig.screen.family) == (steps, family)
        rig.do(PickCard(0), PickCard(0))
        rig.step()
    assert (rig.rewards.taken, rig.rewards.waiting, rig.screen) == (3, [], None)
    assert [refusal.reason for refusal in rig.refusals] == ["no reward is open"] * 3
    assert [owned.tier for _, (owned,) in rig.world.each(Artifact)] == [2]


def test_a_reward_waits_for_another_screen_to_close():
    rig = Rig()
    wheel = open_screen(rig.world, RunPhase.LEVELUP, "wheel")
    rig.world.remove(wheel, TimeEffect)  # so that steps run beneath it
    rig.open()
    assert (rig.screen, rig.rewards.waiting) == (None, [Family.LEVEL_UP])
    rig.world.despawn(wheel)
    rig.step()
    assert rig.screen.family is Family.LEVEL_UP


@pytest.mark.parametrize(("last", "families"), [(False, [Family.END_OF_LEVEL]), (True, [])])
def test_every_sector_but_the_last_ends_with_a_reward(last, families):
    rig = Rig()
    shown = rig.listen(RewardShown)
    rig.scene.send(SectorCleared(1, last))
    rig.step()
    assert [event.family for event in shown] == families


def test_a_chest_picked_up_with_full_slots_upgrades_even_if_a_slot_is_then_freed():
    rig = Rig()
    rig.equip("gun0", "gun1", "gun1", "gun2", "gun3", "gun3")
    rig.open(Family.LEVEL_UP, Family.WEAPON_CHEST)
    assert rig.names[0] == "legend"
    rig.do(PickCard(0))
    rig.step()
    assert (rig.screen.automatic, rig.names) == (True, ["gun2"])
    rig.step()
    assert rig.guns == {"legend": 1, "gun2": 2, "gun3": 2}


def test_a_chest_whose_slot_was_filled_while_it_waited_upgrades():
    rig = Rig()
    rig.equip("gun2", "gun3")
    rig.open(Family.WEAPON_CHEST, Family.WEAPON_CHEST)
    rig.do(PickCard(0))
    rig.step()
    assert (rig.screen.family, rig.cards[0].source) == (Family.FULL_CHEST, "weapon_levels")


def test_empty_pools_give_a_consolation_each_and_the_game_goes_on():
    rig = Rig()
    rig.empty(*POOLS)
    rig.open(*Family)
    for _ in range(30):
        assert rig.screen or not rig.rewards.waiting
        rig.step()
    (xp,) = rig.world.catalog(UpgradeDef)["upgrade.salvage"].actions
    experience, taken = rig.world.resource(Experience), rig.rewards.upgrades
    assert experience.earned == xp.amount * taken["upgrade.salvage"]
    assert sum(taken.values()) == len(Family) + experience.level - 1
    assert (rig.rewards.waiting, rig.time.active_labels) == ([], [])


def test_dying_on_the_step_of_a_reward_opens_none():
    rig = Rig()
    rig.world.remove(rig.ship, Invulnerable)
    rig.world.get(rig.ship, Shield).charge = 0
    rig.scene.send(Damage(ids(rig.ship), 1e6))
    rig.scene.send(QueueReward(Family.LEVEL_UP))
    rig.run(1)
    assert (phase_of(rig.world), rig.screen) == (RunPhase.DEAD, None)


@pytest.mark.parametrize("family", [Family.LEVEL_UP, Family.EVENT])
def test_abandoning_with_a_reward_open_is_harmless(family):
    rig = Rig(picture=True).open(family)
    rig.run(0.5)
    rig.do(Abandon())
    rig.run(2)
    assert (len(rig.world.gather(Card)), rig.rewards.taken, rig.refusals) == (0, 0, [])
    assert rig.world.resource(CardMenu).dimmed == 0
