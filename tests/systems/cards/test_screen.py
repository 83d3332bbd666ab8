import pytest

from components.rewards import Family, PickCard, UpgradeDef
from components.settings import Settings
from components.weapons import WeaponDef
from ecs.draw.items import ANCHORS, Text
from ecs.ui import Pen
from systems.cards.faces import draw_face
from systems.cards.layout import card_boxes
from systems.cards.text import offered
from systems.hud.theme import theme_of
from tests.systems.rewards.rig import Rig


def texts(rig):
    return [item for item in rig.app.canvas.items() if isinstance(item, Text)]


def words(rig):
    return {item.text for item in texts(rig)}


def test_cards_turn_face_up_from_the_left():
    rig = Rig(picture=True).open(Family.END_OF_LEVEL)
    seen = []
    for _ in range(22):
        rig.run(0.05)
        face_up = [name for name in rig.names if name in words(rig)]
        if face_up not in seen:
            seen.append(face_up)
    assert seen == [rig.names[:count] for count in range(4)]


def test_the_screen_shows_the_countdown_what_is_left_and_the_keys_as_bound():
    rig = Rig(picture=True)
    rig.empty(WeaponDef, UpgradeDef, but=["damage"])
    rig.world.resource(Settings).auto_pick = 5
    rig.app.input.bind("reroll", "key:q")
    rig.open().tap("key:enter")
    rig.run(1.2)
    (offer,) = offered(rig.world)
    assert words(rig) >= {"Taking damage in 4", "Reroll (3)", "Banish (3)", "Q", *offer.effects}


@pytest.mark.parametrize("family", [Family.WEAPON_CHEST, Family.SHOOTING_STAR, Family.END_OF_LEVEL])
def test_a_show_names_what_was_gained(family):
    rig = Rig(picture=True)
    rig.equip("gun0", "gun1", "gun1")
    name = rig.open(family).names[0]
    rig.do(PickCard(0))
    shown = set()
    while rig.time.is_frozen:
        shown |= words(rig)
        rig.run(0.1)
    assert next(iter(rig.rewards.upgrades), name) in shown


@pytest.mark.parametrize("count", [1, 3, 6])
@pytest.mark.parametrize("text", ["", "W" * 300, "A wordy mod. " * 400, "line\n" * 50], ids=len)
def test_any_text_stays_on_its_card(count, text):
    rig = Rig()
    damage, canvas = rig.world.catalog(UpgradeDef)["damage"], rig.app.canvas
    rig.empty(WeaponDef, UpgradeDef)
    rig.add(damage, "wordy", title=text, text=text, actions=damage.actions * 30)
    box = card_boxes(canvas, count)[-1]
    draw_face(Pen(canvas, theme_of(rig.world)), rig.world, rig.open().cards[0], box, lit=True)
    assert box.x + box.w <= canvas.size[0]
    assert texts(rig)
    for item in texts(rig):
        width, height = canvas.measure(item.text, size=item.size, wrap=item.wrap)
        across, down = ANCHORS[item.anchor]
        x, y = item.x - across * width, item.y - down * height
        assert box.holds(x, y)
        assert box.holds(x + width, y + height)
