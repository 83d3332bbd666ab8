from types import SimpleNamespace

import pytest
from msgspec import structs

from components.actions import Boost
from components.cards import CardMenu
from components.rewards import Card
from components.weapons import WeaponLevel
from ecs.draw.items import ANCHORS
from systems.cards.choosing import card_boxes, choose_card
from systems.cards.faces import draw_cards
from systems.cards.wording import offer_of
from tests.systems.look.rig import Rig, upgrade, weapon


def showing(count=3, offer=None):
    rig = Rig(choose_card, draw_cards)
    rig.reward(count, offer)
    rig.run(1)
    return rig


@pytest.mark.parametrize(
    ("controls", "slot"),
    [
        (["key:enter"], 0),
        (["key:right", "key:space"], 1),
        (["key:a", "key:enter"], 2),
        (["key:3"], 2),
        (["pad:dpad_right", "pad:leftx+", "pad:a"], 2),
    ],
)
def test_keys_or_a_pad_alone_pick_once(controls, slot):
    rig = showing()
    rig.tap(*controls, "key:enter", "key:1")
    assert rig.picks == [slot]


def test_a_mouse_alone_hovers_and_picks_but_not_off_a_card():
    rig = showing()
    rig.tap("mouse:left")
    rig.hover("3")
    assert (rig[CardMenu].selected, rig.picks) == (2, [])
    rig.tap("mouse:left")
    assert rig.picks == [2]


def test_a_mouse_at_rest_does_not_fight_the_keys():
    rig = showing()
    rig.hover("3")
    rig.tap("key:left", "key:enter")
    assert rig.picks == [1]


def test_a_number_with_no_card_does_nothing():
    rig = showing(2)
    rig.tap("key:3")
    assert rig.picks == []


@pytest.mark.parametrize("control", ["key:enter", "key:2", "mouse:left", "pad:a"])
def test_a_press_in_the_reveal_only_skips_it(control):
    rig = Rig(choose_card)
    rig.app.input.move_pointer(640, 360)
    rig.reward()
    rig.tap(control)
    assert rig.picks == []
    rig.tap(control)
    assert len(rig.picks) == 1


def test_a_button_held_since_the_fight_picks_nothing():
    rig = Rig(choose_card)
    rig.app.input.move_pointer(640, 360)
    rig.app.input.press("click")
    rig.run()
    rig.reward()
    rig.run(2)
    assert rig.picks == []


def test_the_next_reward_is_revealed_afresh():
    rig = showing()
    rig.tap("key:3")
    rig.world.despawn(rig[CardMenu].screen)
    rig.reward()
    rig.tap("key:enter")
    assert rig.picks == [2]
    rig.tap("key:enter")
    assert rig.picks == [2, 0]


def test_cards_say_what_they_do_in_numbers():
    first = WeaponLevel(damage=10, period=0.5, speed=300)
    gun = structs.replace(weapon("pulse"), levels=(first, structs.replace(first, damage=14)))
    new, better = (offer_of(Card(0, level, weapon=gun)) for level in (1, 2))
    assert (new.tag, new.effects) == ("NEW WEAPON", ["Damage 10", "Reload 0.5s"])
    assert (better.tag, better.effects) == ("WEAPON LEVEL 2", ["Damage 10 » 14"])
    boost = structs.replace(upgrade("speed"), actions=(Boost(stat="speed", amount=0.1),), limit=5)
    offer = offer_of(Card(0, 2, upgrade=boost))
    assert (offer.tag, offer.effects) == ("UPGRADE 2 OF 5", ["+10% speed"])


@pytest.mark.parametrize("count", range(1, 6))
@pytest.mark.parametrize("text", ["", "W" * 300, "A wordy mod. " * 400, "line\n" * 50], ids=len)
def test_any_text_stays_on_its_card(count, text):
    damage = upgrade("damage")
    offer = structs.replace(damage, title=text, text=text, actions=damage.actions * 30)
    rig = Rig(choose_card, draw_cards)
    rig.reward(count, offer)
    rig.tap("key:enter")
    boxes = card_boxes(SimpleNamespace(canvas=rig.canvas), count)
    assert boxes[0].x >= 0
    assert boxes[-1].x + boxes[-1].w <= rig.canvas.size[0]
    for item in rig.texts()[1:-1]:
        width, height = rig.canvas.measure(item.text, size=item.size, wrap=item.wrap)
        across, down = ANCHORS[item.anchor]
        x, y = item.x - across * width, item.y - down * height
        assert any(box.holds(x, y) and box.holds(x + width, y + height) for box in boxes)
