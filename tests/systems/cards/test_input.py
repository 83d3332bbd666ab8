from itertools import groupby

import pytest

from components.cards import CardMenu, RevealLook, Stage
from components.rewards import Banish, Family, PickCard, Reroll
from systems.cards.layout import banish_box, card_boxes, reroll_box
from tests.systems.rewards.rig import Rig


def showing(*families):
    rig = Rig(picture=True).open(*families)
    rig.tap("key:enter")
    return rig


def click(rig, box):
    rig.app.input.move_pointer(*box.center)
    rig.tap("mouse:left")


def test_the_reveal_runs_through_its_stages_in_under_a_second_and_a_half():
    rig = Rig().open()
    menu, look = rig.world.resource(CardMenu), rig.world.resource(RevealLook)
    stages = []
    for _ in range(90):
        stages.append(look.stage(menu.age, 3))
        rig.run()
    assert [stage for stage, _ in groupby(stages)] == list(Stage)


@pytest.mark.parametrize(
    ("controls", "commands"),
    [
        (["key:enter"], [PickCard(0)]),
        (["key:a", "key:space"], [PickCard(2)]),
        (["key:3"], [PickCard(2)]),
        (["key:4"], []),
        (["key:r", "key:enter", "key:d", "key:x", "key:2"], [Reroll(), Banish(1), PickCard(1)]),
        (["pad:x", "pad:a", "pad:leftx-", "pad:y", "pad:a"], [Reroll(), Banish(2), PickCard(1)]),
    ],
)
def test_keys_or_a_pad_alone_pick_reroll_and_banish(controls, commands):
    rig = showing()
    rig.tap(*controls)
    assert (rig.commands, rig.refusals) == (commands, [])


def test_a_mouse_alone_picks_rerolls_and_banishes_but_not_off_a_button():
    rig = showing()
    canvas = rig.app.canvas
    rig.tap("mouse:left")
    click(rig, reroll_box(canvas))
    click(rig, reroll_box(canvas))  # only skips the second reveal
    click(rig, banish_box(card_boxes(canvas, 3)[2]))
    click(rig, card_boxes(canvas, 2)[1])
    assert rig.commands == [Reroll(), Banish(2), PickCard(1)]


def test_a_mouse_at_rest_does_not_fight_the_keys():
    rig = showing()
    rig.app.input.move_pointer(*card_boxes(rig.app.canvas, 3)[2].center)
    rig.run()
    rig.tap("key:left", "key:enter")
    assert rig.commands == [PickCard(1)]


@pytest.mark.parametrize("family", [Family.LEVEL_UP, Family.EVENT])
@pytest.mark.parametrize("control", ["key:enter", "key:1", "mouse:left", "pad:a"])
def test_presses_skip_the_reveal_then_pick_then_skip_the_show(family, control):
    rig = Rig(picture=True).open(family, Family.LEVEL_UP)
    rig.app.input.move_pointer(640, 360)
    rig.tap(control)
    assert rig.commands == []
    rig.tap(control)
    assert (rig.rewards.taken, rig.time.active_labels) == (1, ["upgrade show"])
    rig.tap(control)
    rig.run()
    assert (rig.rewards.taken, rig.time.active_labels) == (1, ["level-up"])
    assert rig.world.resource(CardMenu).age < 0.05


def test_a_button_held_since_the_fight_picks_nothing():
    rig = Rig(picture=True)
    rig.app.input.move_pointer(640, 360)
    rig.app.input.press("click")
    rig.run()
    rig.open().run(1.5)
    assert rig.commands == []


@pytest.mark.parametrize("control", ["key:1", "key:4"])
def test_a_number_pressed_in_a_show_leaves_that_slots_weapon_automatic(control):
    rig = Rig(picture=True)
    rig.equip("gun1", "gun2", "gun3")
    rig.open().tap("key:1", "key:1", control)
    rig.step()
    assert rig.commands == [PickCard(0)]
