import pytest
from msgspec import structs

from components.actions import Harm
from components.aimed_actions import Wound
from components.combat import Health
from components.experience import Experience, GainXp
from components.rewards import Family, PickCard, QueueReward, RewardScreen
from components.run import Abandon
from components.run_definition import RunDefinition
from components.screens import Refused, RunPhase
from components.sectors import Sector
from components.ship import Ship
from components.wheel import LeaveWheel, QueueWheel, SliceDef, SpinWheel, Wheel, WheelRules
from components.wheel_look import WheelLook, WheelMenu, WheelStage
from ecs import App, Clock, system
from ecs.draw.items import Text
from hitstop.controls import bind_controls
from hitstop.game import new_run
from systems.screens import phase_of
from systems.wheel.rules import wheel_screen


class Game:
    def __init__(self, content, seed=1, picture=False, autopilot=False, **rules):
        self.app = App()
        self.scene = new_run(
            content, RunDefinition(seed=seed), picture=picture, autopilot=autopilot
        )
        self.world, self.refusals = self.scene.world, []
        self.change_rules(**rules)
        listen = system(clock=Clock.RAW)(lambda tick: self.refusals.extend(tick.read(Refused)))
        self.scene.add_system(listen)
        bind_controls(self.app)
        self.app.push(self.scene)

    def __getitem__(self, kind):
        return self.world.resource(kind)

    @property
    def wheel(self):
        return self.world.get(wheel_screen(self.world), Wheel)

    def change_rules(self, **rules):
        self.world.add_resource(structs.replace(self[WheelRules], **rules))

    def slices(self, *actions):
        return (structs.replace(self[WheelRules].prizes[0], actions=actions),)

    def open(self, *others):
        for action in (QueueWheel(), *others):
            self.scene.send(action)
        self.app.frame(1 / 60)
        return self

    def do(self, *commands):
        for command in commands:
            self.scene.command(command)
            self.app.frame(1 / 60)

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.app.frame(0.1)

    def win_all(self):
        while self.wheel.prizes_left:
            self.do(SpinWheel())

    def tap(self, control):
        self.app.input.set_control(control, 1.0)
        self.app.input.set_control(control, 0.0)
        self.app.frame(1 / 60)

    def texts(self):
        return {item.text: item for item in self.app.canvas.items() if isinstance(item, Text)}


@pytest.fixture
def game(stillfire):
    return Game(stillfire)


@pytest.fixture
def shown(stillfire):
    game = Game(stillfire, picture=True).open()
    game.wait(game[WheelLook].fade_time + 0.1)
    return game


def test_the_wheel_holds_the_world_while_it_spins_on_raw_time(game):
    game.app.speed = 4
    game.open().do(SpinWheel())
    steps, turned = game.scene.time.steps, game[WheelMenu].turned
    game.wait(1)
    assert (phase_of(game.world), game.scene.time.active_labels) == (RunPhase.LEVELUP, ["wheel"])
    assert game.scene.time.steps == steps
    assert game[WheelMenu].turned > turned + 1
    game.do(Abandon())
    assert not wheel_screen(game.world)


@pytest.mark.parametrize("command", [SpinWheel(), LeaveWheel()])
def test_a_shut_wheel_refuses_and_changes_nothing(game, command):
    with game.scene.time.freeze_for(9):
        stream = game.scene.random("wheel").bit_generator.state
        digest = game.world.digest()
        game.do(command)
        assert game.world.digest() == digest
    assert game.scene.random("wheel").bit_generator.state == stream
    assert game.refusals == [Refused(command, "the wheel is not open")]


def test_each_prize_is_won_once_and_paid_on_leaving(game):
    game.change_rules(slices=5, first_penalties=2, prizes=game.slices(GainXp(7)))
    game.open().win_all()
    assert [each.kind in game[WheelRules].penalties for each in game.wheel.slices] == [True] * 5
    game.do(SpinWheel())
    assert [refusal.reason for refusal in game.refusals] == ["the wheel has no prize left"]
    assert game[Experience].earned == 0
    game.do(LeaveWheel())
    assert game[Experience].earned == 21


def test_no_run_of_penalties_kills(game):
    game.change_rules(first_penalties=9, penalties=game.slices(Harm(hull=1)), prizes=game.slices())
    [(_, (_, health))] = game.world.each(Ship, Health)
    game.wait(4)  # the invulnerability of the launch
    game.open().win_all()
    assert len(game.wheel.landed) > 2
    game.do(LeaveWheel())
    assert (health.hull, phase_of(game.world)) == (1, RunPhase.PLAYING)


@pytest.mark.parametrize(("action", "cause"), [(QueueWheel(), "no end"), (Wound(5), "kill")])
def test_a_slice_can_neither_open_the_wheel_nor_wound(game, action, cause):
    icon = game[WheelLook].hub
    with pytest.raises(ValueError, match=cause):
        SliceDef(name="slice.bad", title="Bad", icon=icon, color=0, actions=(action,))


def test_two_wheels_a_reward_and_the_sectors_end_on_one_step_each_come_once(game):
    game.change_rules(first_penalties=0, prizes=game.slices(QueueReward(Family.SHOOTING_STAR)))
    game[Sector].elapsed = game[Sector].duration
    game.open(QueueWheel(), QueueReward(Family.LEVEL_UP)).do(SpinWheel())
    seen = []
    while phase_of(game.world) is not RunPhase.LEVEL_ADVANCE:
        seen += [screen.family for _, (screen,) in game.world.each(RewardScreen)]
        seen += ["wheel"] * bool(wheel_screen(game.world))
        game.do(LeaveWheel() if wheel_screen(game.world) else PickCard(0))
        while phase_of(game.world) is RunPhase.PLAYING:
            game.wait(0.1)
    assert seen[:3] == ["wheel", "wheel", Family.LEVEL_UP]
    assert sorted(seen[3:]) == [Family.END_OF_LEVEL, Family.SHOOTING_STAR]


@pytest.mark.parametrize("slices", [2, 7, 12])
def test_a_spin_slows_down_and_lands_on_what_was_decided(stillfire, slices):
    game = Game(stillfire, slices=slices, first_penalties=1).open()
    game.do(SpinWheel())
    menu, paces = game[WheelMenu], []
    while menu.stage is WheelStage.SPINNING:
        was = menu.turned
        game.wait(0.1)
        paces.append(menu.turned - was)
    assert paces == sorted(paces, reverse=True)
    assert paces[-1] >= 0
    assert int(menu.turned) % slices == game.wheel.landed[0].place
    game.wait(game[WheelLook].result_time + 0.1)
    assert menu.stage is WheelStage.CHOOSING


def test_the_autopilot_spins_while_the_odds_are_good_at_any_frame_rate(stillfire):
    digests = set()
    for frame in (0.1, 1 / 24):
        game = Game(stillfire, autopilot=True, slices=4, first_penalties=0).open()
        wheel = game.wheel
        game.scene.time.freeze_for(999)
        while wheel_screen(game.world):
            game.app.frame(frame)
        assert (wheel.prizes_left, game.refusals) == (2, [])
        digests.add((game.world.digest(), *(each.place for each in wheel.landed)))
    assert len(digests) == 1


@pytest.mark.parametrize(
    ("confirm", "right"), [("key:enter", "key:right"), ("pad:a", "pad:dpad_right")]
)
def test_a_press_spins_skips_the_spin_skips_the_result_and_leaves(shown, confirm, right):
    for stage in WheelStage.SPINNING, WheelStage.RESULT, WheelStage.CHOOSING:
        shown.tap(confirm)
        assert shown[WheelMenu].stage is stage
    [landed] = shown.wheel.landed
    assert int(shown[WheelMenu].turned) % len(shown.wheel.slices) == landed.place
    shown.tap(right)
    shown.tap(confirm)
    assert [command for _, command in shown.scene.command_log] == [SpinWheel(), LeaveWheel()]


def test_the_mouse_alone_works_the_wheel(shown):
    for label, clicks in ("Spin", 3), ("Leave", 1):
        shown.app.input.move_pointer(shown.texts()[label].x, shown.texts()[label].y)
        for _ in range(clicks):
            shown.tap("mouse:left")
    assert [command for _, command in shown.scene.command_log] == [SpinWheel(), LeaveWheel()]


def test_a_press_as_the_wheel_opens_does_not_spin_it(stillfire):
    game = Game(stillfire, picture=True).open()
    game.tap("key:space")
    assert game.wheel.landed == []


def test_the_screen_gives_nothing_away_until_the_wheel_lands(stillfire):
    game = Game(stillfire, picture=True, first_penalties=0).open()
    game.wait(0.5)
    game.do(SpinWheel())
    assert "100% to win. A prize won becomes a penalty." in game.texts()
    assert not {"YOU WIN", "Yours when you leave"} & set(game.texts())
    game.tap("key:enter")
    game.wait(0.2)
    assert {"YOU WIN", game.wheel.landed[0].kind.describe()} <= set(game.texts())
