import math

import pytest

from components.areas import Aura, Knockback, Strike
from components.boss_attacks import Attack, Hazard, Slam, Spiral, Volley
from components.bosses import Arena, Boss, BossDefeated, BossIntro, BossPhase, BossRules, Stalk
from components.combat import Bullet, Contact, Health, Immortal, Side
from components.enemies import Anchored, Enemy, Killed
from components.run import EndCinematic, Revive
from components.screens import RunPhase
from ecs import Clock, Collider, Position, Velocity, system, teleport
from systems.screens import phase_of
from tests.systems.bosses.rig import Fight

BOSSES = ["boss.warden", "boss.sovereign"]


@pytest.mark.parametrize("name", BOSSES)
def test_a_boss_arrives_scaled_and_anchored_in_an_arena(name):
    fight = Fight(name, enemy_hull=3, enemy_damage=2, attack_rate=1.5, enemy_speed=1.2, xp=4)
    usual = fight.prefab(name).try_get
    assert fight[Health].hull == fight[Health].maximum == 3 * usual(Health).hull
    assert (fight[Enemy].might, fight[Enemy].haste) == (2 * usual(Enemy).might, 1.5)
    assert fight[Contact].damage == 2 * usual(Contact).damage
    assert fight[Enemy].xp == 4 * usual(Enemy).xp
    assert fight[Stalk].speed == pytest.approx(1.2 * usual(Stalk).speed)
    assert fight.world.has(fight.boss, Anchored)
    assert not fight.world.has(fight.boss, Knockback)
    assert fight.world.gather(Arena)[Arena].radius.tolist() == [usual(Boss).fight.radius]
    assert len(fight.heard[BossIntro]) == 1


def test_an_ordinary_enemy_can_be_a_sectors_boss():
    fight = Fight("enemy.orb")
    assert fight[Boss].fight.name == "fight.plain"
    fight.cut_to(0)
    assert len(fight.heard[BossDefeated]) == 1


def test_a_boss_that_could_never_be_killed_ends_its_fight_at_once():
    fight = Fight("hazard.pool")
    assert (len(fight.heard[BossDefeated]), fight.count(Arena)) == (1, 0)


def test_the_sovereign_has_volleys_then_a_spiral_at_66_then_slams_at_33():
    fight, seen = Fight(), []
    for share in (0.661, 0.659, 0.331, 0.329):
        fight.cut_to(share)
        fight.run(0.5)
        seen.append((fight[Boss].phase, *(fight.count(shape) for shape in (Volley, Spiral, Slam))))
    assert seen == [(1, 3, 0, 0), (2, 0, 1, 0), (2, 0, 1, 0), (3, 3, 0, 1)]  # turrets fire two
    assert [change.phase for change in fight.heard[BossPhase]] == [2, 3]


def test_a_hit_past_two_thresholds_is_one_change_that_healing_does_not_undo():
    fight = Fight()
    fight.cut_to(0.1)
    fight[Health].hull = fight[Health].maximum
    fight.run(1)
    assert [change.phase for change in fight.heard[BossPhase]] == [3]
    assert fight[Boss].phase == 3
    assert fight.count(Attack) == len(fight.phase.attacks) + len(fight.phase.breakable)


@pytest.mark.parametrize("speed", [1, 4])
@pytest.mark.parametrize(
    ("name", "share"), [("boss.warden", 0.4), ("boss.sovereign", 0.5), ("boss.sovereign", 0.2)]
)
def test_a_phase_change_slows_time_to_a_fifth_for_as_long_as_it_says(name, share, speed):
    fight = Fight(name)
    fight.app.speed = speed
    fight.cut_to(share)
    assert fight.time.effective_scale == pytest.approx(0.2 * speed)
    steps, frames = fight.time.steps, 0
    while fight.time.active_labels:
        fight.run()
        frames += 1
    assert 0.3 <= fight.phase.slow_for <= 0.5
    assert frames / 60 == pytest.approx(fight.phase.slow_for, abs=1.01 / 60)
    assert fight.time.steps - steps == pytest.approx(0.2 * speed * frames, abs=speed + 1)
    assert fight.time.effective_scale == speed


def test_the_slow_motion_is_on_the_juice_channel_which_is_limited():
    fight = Fight()
    fight.cut_to(0.5)
    for asked, given in ((0.01, 0.1), (5, 1)):
        with fight.time.scale_by(asked, key="juice"):
            assert fight.time.effective_scale == pytest.approx(given)


def test_a_kill_from_the_first_phase_is_one_defeat_that_takes_every_threat_along():
    fight = Fight()
    world = fight.world
    fight.run(10, frame=0.1)
    fight.prefab("enemy.orb").spawn(world, Position(99, 99))
    world.spawn(Position(), Strike(50, 1, Side.SHIP, delay=9))
    own = world.spawn(Position(900, 0), Bullet(1), Collider(hits=Side.ENEMY))
    assert fight.count(Bullet) > 1
    assert fight.count(Hazard, Aura)
    x, y = fight[Position].x, fight[Position].y
    fight.cut_to(0)
    fight.run(4, frame=0.1)
    (defeat,) = fight.heard[BossDefeated]
    assert (defeat.x, defeat.y) == pytest.approx((x, y), abs=2)
    assert [killed.enemies.tolist() for killed in fight.heard[Killed]] == [[fight.boss]]
    assert fight.heard[BossPhase] == []
    assert [fight.count(kind) for kind in (Arena, Enemy, Hazard, Strike, Attack)] == [0] * 5
    assert world.gather(Bullet).entities.tolist() == [own]


def test_a_bosss_death_holds_the_game_for_its_show_and_then_lets_go():
    fight = Fight()
    fight.cut_to(0)
    steps = fight.time.steps
    fight.run(fight.world.resource(BossRules).death_freeze - 0.1)
    assert fight.time.steps == steps
    fight.run(0.2)
    assert fight.time.effective_scale == 1


def test_a_boss_that_is_despawned_still_opens_its_arena():
    fight = Fight()
    fight.world.despawn(fight.boss)
    fight.run()
    assert (len(fight.heard[BossDefeated]), fight.count(Arena)) == (1, 0)


def test_the_fight_carries_on_through_a_death_and_a_revive():
    fight = Fight(keep=["wreck_ship"])
    world = fight.world
    fight.cut_to(0.5)
    fight.run(2, frame=0.1)

    def state():
        cooldowns = world.gather(Attack)[Attack].cooldown.tolist()
        return fight[Health].hull, fight[Boss].phase, fight[Boss].age, cooldowns

    world.remove(fight.ship, Immortal)
    world.get(fight.ship, Health).hull = 0
    fight.run(0.1)
    assert phase_of(world) is RunPhase.DEAD
    before = state()
    fight.run(2, frame=0.1)
    with fight.time.pause():
        for command in (EndCinematic(), Revive()):
            fight.scene.command(command)
            fight.run()
    assert (phase_of(world), state()) == (RunPhase.PLAYING, before)
    fight.run(1, frame=0.1)
    assert fight.count(Bullet)
    assert (fight.count(Arena), len(fight.heard[BossIntro]), fight.heard[BossDefeated]) == (
        1,
        1,
        [],
    )


@pytest.mark.parametrize("speed", [500, 1e9])
def test_nothing_leaves_the_arena_at_any_speed(speed):
    fight = Fight()
    fight.scene.remove_system("fly_ship")
    world, radius = fight.world, fight[Boss].fight.radius
    orb = fight.prefab("enemy.orb").spawn(world, Position(0, 90), Knockback(0, speed, speed))
    for _ in range(70):
        world.write([fight.ship, fight.boss], Velocity, x=[-speed, speed], y=0.0)
        fight.run()
        for each in (fight.ship, fight.boss, orb):
            at, room = world.get(each, Position), radius - world.get(each, Collider).radius
            assert math.hypot(at.x, at.y) <= room + 1e-6
    assert world.get(fight.ship, Position).x == pytest.approx(11 - radius)


def test_a_boss_that_is_left_behind_is_soon_on_the_screen_again():
    fight = Fight()
    teleport(fight.world, [fight.ship, fight.boss], 0, [380, -380])
    fight.run(4.5, frame=0.1)
    assert abs(fight[Position].y - 380) < 240


@pytest.mark.parametrize("lingering", [False, True])
def test_harm_doubles_as_the_fight_drags_on(lingering):
    fight = Fight()
    fury, full = fight[Boss].fight.fury, fight[Health].hull
    fight.hit(10, lingering=lingering)
    fight.run(0.2)
    assert full - fight[Health].hull == 10
    fight[Boss].age = fury.after + 3 * fury.doubling
    fight.run()
    for _ in range(2):
        fight.hit(10, lingering=lingering)
        fight.run()
    fight.run(0.5)
    assert full - fight[Health].hull == pytest.approx(10 + 2 * 80, rel=0.01)


def test_fury_stops_at_its_limits():
    fight = Fight()
    fight[Boss].age = 1e12
    fight.run()
    most = fight.world.resource(BossRules).most_vulnerability
    assert fight[Boss].vulnerability == pytest.approx(most)
    assert fight[Boss].fury == fight[Boss].fight.fury.haste


def test_a_fight_is_the_same_at_any_frame_rate_and_with_the_picture():
    def digest(frame, picture):
        fight = Fight(picture=picture)

        @system(clock=Clock.SIM)
        def script(tick):
            if tick.time.steps in (60, 200):
                fight.hit(0.35 * fight[Health].maximum)
            if tick.time.steps == 330:
                tick.time.pause()

        fight.scene.add_system(script)
        fight.run(7, frame)
        assert (fight.time.steps, fight[Boss].phase) == (330, 3)
        return fight.world.digest()

    assert digest(1 / 10, picture=False) == digest(1 / 37, picture=True)


def test_the_difficulty_scales_a_boss_as_it_does_any_enemy():
    fight = Fight("enemy.field", enemy_damage=2, attack_rate=4, enemy_speed=1.5)
    usual = fight.prefab("enemy.field").try_get
    assert (fight[Enemy].pace, fight[Enemy].kind.name) == (1.5, "enemy.field")
    assert fight[Aura].rate == 2 * usual(Aura).rate
    assert fight[Contact].period == usual(Contact).period / 4


def test_the_wall_holds_in_a_frozen_boss():
    fight = Fight()
    fight.time.freeze_entity_for(fight.boss, 9)
    fight[Position].x = 5000
    fight.run()
    assert fight[Position].x < fight[Boss].fight.radius
