import pytest

from components.cards import RevealLook
from components.combat import Health
from components.rewards import CardRarityDef, Family, QueueReward, Reroll, UpgradeDef
from components.settings import Settings
from components.weapons import WeaponDef
from ecs import Clock, system
from systems.rewards.auto_pick import best_slot
from systems.rewards.hand import open_reward_screen
from tests.systems.rewards.rig import Rig


@system(clock=Clock.SIM)
def pause_at_step_20(tick):
    if tick.time.steps == 20:
        tick.time.pause()


def best(rig):
    return rig.names[best_slot(rig.world, open_reward_screen(rig.world))]


def among(*names):
    rig = Rig()
    rig.empty(CardRarityDef)
    rig.empty(WeaponDef, UpgradeDef, but=names)
    return rig


def test_the_countdown_starts_after_the_reveal_and_again_after_a_reroll():
    rig = Rig()
    rig.world.resource(Settings).auto_pick = 3
    look = rig.open().world.resource(RevealLook)
    rig.run(look.length(3) + 2.9)
    rig.do(Reroll())
    rig.run(look.length(3) - look.announce + 2.9)
    assert rig.rewards.taken == 0
    rig.run(0.2)
    assert (rig.rewards.taken, rig.refusals) == (1, [])


def test_a_merge_beats_a_weapon_which_beats_an_upgrade():
    assert best(among("gun2", "damage", "repair").open()) == "gun2"
    rig = among("legend", "gun2", "damage")
    rig.equip("gun0", "gun1", "gun1")
    assert best(rig.open()) == "legend"


@pytest.mark.parametrize(("share", "name"), [(0.95, "damage"), (0.3, "repair")])
def test_a_repair_is_taken_only_when_hurt(share, name):
    rig = among("damage", "repair")
    rig.world.get(rig.ship, Health).hull *= share
    assert best(rig.open()) == name


def test_the_rarer_of_two_upgrades_is_taken():
    rig = among("damage", "speed").open()
    rig.cards[1].rarity = rig.world.catalog(CardRarityDef)["card_rarity.epic"]
    assert best(rig) == rig.names[1]


def test_the_autopilot_gives_one_digest_at_any_frame_rate_and_speed_with_or_without_a_picture():
    digests = set()
    for fps, speed, picture in (60, 1, False), (11, 4, False), (10, 1, True):
        rig = Rig(picture=picture, autopilot=True)
        rig.app.speed = speed
        for family in Family:
            rig.scene.send(QueueReward(family))
        rig.scene.add_system(pause_at_step_20)
        while not rig.time.paused:
            rig.app.frame(1 / fps)
        assert (rig.rewards.taken >= len(Family), rig.screen, rig.refusals) == (True, None, [])
        digests.add(rig.world.digest())
    assert len(digests) == 1
