import math

import pytest

from components.boss_look import BossBar, BossLook, BossShow
from components.bosses import Boss, Stalk
from components.combat import Health
from components.settings import Settings
from ecs import teleport
from ecs.draw.items import Rect
from tests.systems.bosses.rig import Fight


@pytest.fixture
def fight():
    return Fight(picture=True, keep=["explode", "advance_particles", "draw_particles"])


def test_the_name_card_comes_and_goes_and_the_bar_stays(fight):
    fight.run(1, frame=0.1)
    assert fight.words().count("THE SOVEREIGN") == 2
    fight.run(fight.world.resource(BossLook).intro_time, frame=0.1)
    hull = f"{fight[Health].hull:,.0f}"
    assert fight.words() == ["THE SOVEREIGN", f"{hull} / {hull}", "SHIELDED: BLOCKS 50%"]


def test_the_hits_of_one_frame_make_one_popup_and_a_chunk_that_drains(fight):
    bar = fight.world.resource(BossBar)
    fight.run(0.5, frame=0.1)
    for amount in (100, 200, 900):
        fight.hit(amount)
    fight.run(0.1, frame=0.1)
    assert [word for word in fight.words() if word.startswith("-")] == ["-1,200"]
    assert bar.hull.trail - bar.hull.value > 900
    fight.run(4, frame=0.1)
    assert bar.popups == []
    assert bar.hull.trail - bar.hull.value < 10


def test_the_killing_blow_shows_what_was_left(fight):
    left = fight[Health].hull
    fight.hit(1e9)
    fight.run()
    assert [popup.amount for popup in fight.world.resource(BossBar).popups] == [left]


def test_boss_effects_keep_real_time_while_the_fight_slows(fight):
    show = fight.world.resource(BossShow)
    fight.run(1, frame=0.1)
    fight.cut_to(0.2)
    age, since = fight[Boss].age, show.since_phase
    fight.run(0.4)
    assert fight[Boss].age - age == pytest.approx(0.4 * 0.2, abs=1 / 60)
    assert show.since_phase - since == pytest.approx(0.4)
    assert {"PHASE 3 OF 3", "RUIN"} <= set(fight.words())


def test_parts_turn_through_a_freeze(fight):
    def bearing():
        (x, y), (next_x, next_y) = fight.drawn("sovereign_blade")[:2]
        return math.degrees(math.atan2(next_y - y, next_x - x))

    fight.run(1, frame=0.1)
    fight.time.freeze_for(9)
    age, before = fight[Boss].age, bearing()
    fight.run(0.5, frame=0.1)
    assert fight[Boss].age == age
    assert bearing() - before == pytest.approx(fight.phase.parts[0].spin / 2, abs=0.1)


def test_a_husk_stands_through_the_death_and_then_nothing_is_left(fight):
    look = fight.world.resource(BossLook)
    fight.cut_to(0)
    fight.run(look.death_time - 0.2, frame=0.1)
    assert len(fight.drawn("sovereign")) == 1
    assert fight.drawn("spark")
    fight.run(look.wave_time + 0.3, frame=0.1)
    assert (fight.drawn("sovereign"), fight.drawn("arena_post"), fight.words()) == ([], [], [])


def test_a_marker_points_to_a_boss_only_while_it_is_off_the_screen(fight):
    fight.world.remove(fight.boss, Stalk)
    fight.run(0.5, frame=0.1)
    assert fight.drawn("sovereign") == []
    teleport(fight.world, [fight.ship, fight.boss], [200, -350], 0)
    fight.run()
    assert fight.drawn("sovereign") == [pytest.approx((44, 360), abs=1)]


@pytest.mark.parametrize("flashes", [True, False])
def test_the_flash_of_a_phase_change_can_be_turned_off(fight, flashes):
    fight.world.resource(Settings).flashes = flashes
    fight.cut_to(0.5)
    boxes = [item for item in fight.app.canvas.items() if isinstance(item, Rect)]
    assert any(box.w >= fight.app.canvas.size[0] for box in boxes) == flashes
