import math

import pytest

from components.combat import Bullet, Health
from components.enemies import Enemy
from components.pickups import Gives
from components.rewards import Family, QueueReward
from components.weapons import Fired
from ecs import Clock, Position, system
from hitstop import Callbacks, DefinitionError, Mission, MissionError
from systems import causes_of
from tests.hitstop.shortcuts import doom_ship, play, ship_of, step

HEARD = ("phase_changed", "reward_shown", "revive_offered", "revive_dismissed", "game_over")


@pytest.fixture
def mission(stillfire):
    heard = []
    on = Callbacks(**{name: lambda what, name=name: heard.append((name, what)) for name in HEARD})
    with Mission({"seed": 1}, content=stillfire, on=on) as mission:
        mission.heard = heard
        mission.frame()
        yield mission


def kill(mission):
    doom_ship(mission)
    step(mission)


def level_up(mission):
    mission.scene.send(QueueReward(Family.LEVEL_UP))
    mission.frame()


@pytest.mark.parametrize("names", [["tempest"], ["tempest", "pulse"], ["pulse", "tempest"]])
def test_the_ship_starts_with_every_weapon_named_even_a_legendary(stillfire, names):
    with Mission({"weapons": names}, content=stillfire, picture=False) as mission:
        mission.frame()
        assert [slot.weapon for slot in mission.weapons] == [f"weapon.{name}" for name in names]


def test_a_bad_definition_names_the_field(stillfire):
    with pytest.raises(DefinitionError, match=r"^planet: no planet is named 'pluto'"):
        Mission({"planet": "pluto"}, content=stillfire)


def test_it_runs_only_between_start_and_close(stillfire):
    mission = Mission(content=stillfire)
    with pytest.raises(MissionError, match=r"start\(\) first"):
        mission.frame()
    mission.start().app.speed = 4
    with pytest.raises(MissionError, match="already started"):
        mission.start()
    mission.close()
    mission.close()
    assert mission.app.speed == 1
    with pytest.raises(MissionError, match="closed"):
        mission.result()


@pytest.mark.parametrize(
    ("call", "arguments", "reason"),
    [
        ("select", [0], "no reward is open"),
        ("reroll", [], "no reward is open"),
        ("banish", [0], "no reward is open"),
        ("spin_wheel", [], "wheel"),
        ("leave_wheel", [], "wheel"),
        ("revive", [], "no revive is on offer"),
        ("decline_revive", [], "no revive is on offer"),
        ("resume", [], "not paused"),
    ],
)
def test_a_call_in_the_wrong_phase_says_why_and_changes_nothing(mission, call, arguments, reason):
    before = mission.scene.world.digest()
    with pytest.raises(MissionError, match=reason):
        getattr(mission, call)(*arguments)
    assert (mission.scene.world.digest(), mission.heard) == (before, [])


def test_a_reward_is_shown_rerolled_thinned_and_taken(mission):
    level_up(mission)
    first = mission.cards
    mission.reroll()
    second = mission.cards
    mission.banish(0)
    assert [card.title for card in mission.cards] == [card.title for card in second[1:]]
    mission.select(1)
    assert mission.heard == [
        ("phase_changed", "levelup"),
        ("reward_shown", first),
        ("reward_shown", second),
        ("phase_changed", "playing"),
    ]
    assert (len(first), mission.result().economy.rewards) == (3, 1)
    with pytest.raises(MissionError):
        mission.select(0)


def test_a_callback_may_answer_at_once(mission):
    mission.on.reward_shown = lambda cards: mission.select(0)
    level_up(mission)
    assert mission.heard == [("phase_changed", "levelup"), ("phase_changed", "playing")]


def test_a_revive_is_offered_after_the_cinematic_and_declining_ends_the_run(mission):
    kill(mission)
    with pytest.raises(MissionError):
        mission.revive()
    play(mission, 3.1)
    mission.revive()
    assert mission.scene.world.read(ship_of(mission), Health).hull.tolist() == [50]
    kill(mission)
    play(mission, 3.1)
    mission.decline_revive()
    once = ["phase_changed", "revive_offered", "revive_dismissed", "phase_changed"]
    assert [name for name, _ in mission.heard] == [*once, *once, "game_over"]
    assert (mission.phase, mission.heard[-1][1].outcome) == ("results", "lost")


def test_a_pause_holds_the_run_and_giving_up_ends_it(mission):
    mission.pause()
    play(mission, 1)
    assert (mission.paused, mission.scene.time.steps) == (True, 1)
    mission.abandon()
    assert (mission.paused, mission.result().outcome) == (False, "abandoned")


@pytest.mark.parametrize("picture", [True, False])
def test_steering_turns_the_ship_which_stays_at_the_centre_of_any_screen(stillfire, picture):
    with Mission(content=stillfire, picture=picture) as mission:
        mission.steer(0, -1)
        mission.resize(400, 900)
        play(mission, 1)
        assert mission.scene.world.read(ship_of(mission), Position).y[0] < -100
        assert mission.ship_on_screen == pytest.approx((200, 450, -math.pi / 2), abs=1)


def test_a_manual_weapon_fires_only_on_the_trigger(mission):
    fired = []
    mission.scene.add_system(system(clock=Clock.RAW)(lambda tick: fired.extend(tick.read(Fired))))
    mission.set_weapon_mode(0, manual=True)
    play(mission, 0.5)
    assert (mission.weapons, fired) == ([("weapon.pulse", 1, True)], [])
    mission.fire()
    mission.frame()
    assert len(fired) == 1


def test_recovering_clears_the_field_and_heals(mission):
    world = mission.scene.world
    play(mission, 1)
    world.write(ship_of(mission), Health, hull=5.0)
    assert len(world.gather(Enemy))
    mission.recover()
    assert (len(world.gather(Enemy)), world.read(ship_of(mission), Health).hull[0]) == (0, 100)


@pytest.mark.parametrize(
    ("call", "arguments"),
    [("steer", [2, 0]), ("steer", [0, math.nan]), ("resize", [0, 5]), ("frame", [-1])],
)
def test_a_bad_argument_is_a_value_error(mission, call, arguments):
    with pytest.raises(ValueError, match="must be"):
        getattr(mission, call)(*arguments)


@pytest.mark.parametrize(
    ("menu", "keys", "way"),
    [
        ("pause", "escape up up up enter up enter", "restart"),
        ("pause", "escape up enter", "quit"),
        ("results", "enter", "restart"),
        ("results", "right enter", "title"),
    ],
)
def test_leaving_by_a_menu_ends_the_run_and_then_tells_the_host(stillfire, menu, keys, way):
    heard = []
    on = Callbacks(game_over=lambda results: heard.append(results.outcome), left=heard.append)
    with Mission(content=stillfire, on=on) as mission:
        if menu == "results":
            mission.abandon()
            for _ in range(15):
                mission.frame(0.1)
        for key in keys.split():
            mission.app.input.set_control(f"key:{key}", 1.0)
            mission.app.input.set_control(f"key:{key}", 0.0)
            mission.frame()
        assert heard == ["abandoned", way]
        assert (mission.phase, mission.paused) == ("results", False)


def test_one_slot_fires_while_the_other_manual_weapons_hold(stillfire):
    with Mission({"weapons": ["needler", "pulse"]}, content=stillfire, picture=False) as mission:
        mission.frame()
        with pytest.raises(MissionError, match="slot 1 is automatic"):
            mission.fire(slot=1)
        with pytest.raises(MissionError, match="no weapon in slot 2"):
            mission.fire(slot=2)
        for slot in (0, 1):
            mission.set_weapon_mode(slot, manual=True)
        mission.fire(slot=1)
        mission.frame(0.1)
        shots = mission.scene.world.gather(Bullet).entities
        assert {*causes_of(mission.scene.world, shots).tolist()} == {"weapon.pulse"}
        mission.fire(False, slot=1)
        play(mission, 0.5)
        assert {*mission.scene.world.gather(Bullet).entities.tolist()} <= {*shots.tolist()}


@pytest.mark.parametrize(
    ("chests", "places"),
    [(None, [(80, 55)]), ([], []), ([[0, 50], [9, -60]], [(0, 50), (9, -60)])],
)
def test_a_run_starts_with_the_chests_of_its_definition(stillfire, chests, places):
    with Mission({"chests": chests}, content=stillfire, picture=False) as mission:
        lying = mission.scene.world.each(Gives, Position)
        found = [(gives.gift.name, (at.x, at.y)) for _, (gives, at) in lying]
        assert found == [("gift.weapon_chest", place) for place in places]


@pytest.mark.parametrize("chests", [3, [[1]], [[0, math.nan]], [[0, 0]] * 101])
def test_chests_that_are_no_places_are_refused(stillfire, chests):
    with pytest.raises(DefinitionError, match=r"^chests"):
        Mission({"chests": chests}, content=stillfire)
