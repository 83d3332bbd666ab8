"""Every screen of Stillfire, in a language whose texts are 35% longer."""

import os
import re
from pathlib import Path

import pytest

from components import (
    ArtifactDef,
    Boss,
    Family,
    Health,
    Run,
    Sector,
    Shield,
    Ship,
    WeaponDef,
)
from components.boss_look import BossShow
from components.cards import CardMenu
from components.combat import Immortal
from components.effects import Artifact
from components.experience import Milestone, Streak
from components.happenings import HappeningDef
from components.heat import Heat, Stall
from components.menus import Crash, PauseMenu, Title
from components.pickups import GiftDef
from components.profile import PastRun, Summary
from components.results import Scoring, Tally
from components.rewards import (
    Card,
    CardRarityDef,
    CategoryDef,
    Rewards,
    RewardScreen,
    UpgradeDef,
)
from components.run import Abandon, DeclineRevive, Recover
from components.run_definition import RunDefinition
from components.run_look import Banner
from components.sectors import Course, LeaveSector, PlanetDef
from components.settings import Settings
from components.ship import Autopilot, ShipDef
from components.tutorial import LessonDef, Prompt
from components.weapons import Weapon
from components.wheel import QueueWheel, Slice, SliceDef, SpinWheel, Wheel
from components.wheel_look import WheelMenu, WheelStage
from ecs import App, Clock, Phase, Prefab, system, ui
from ecs.draw.software import save_screenshot
from ecs.i18n import tr
from ecs.ui.finding import shown_in
from hitstop.crash import crash_scene
from hitstop.game import load_content, new_run
from hitstop.texts import game_template
from systems.cards.faces import draw_face
from systems.cards.layout import card_boxes
from systems.combat.causes import title_of
from systems.happenings.look import _draw_caption
from systems.hud.theme import theme_of
from systems.run.sectors import start_sector
from systems.weapons.offers import slots
from tests.hitstop.proofreader import Proofreader
from tests.hitstop.shortcuts import write_run
from tests.systems.menus.player import Player

LEECH = Path(__file__).parents[2] / "examples" / "mods" / "leech"


class Tour(Player):
    def __init__(self, language, reader, *arguments, **options):
        super().__init__(*arguments, **options)
        if options.get("title"):
            self.host._attracts = False  # the run behind it takes long, and is only scenery
            self.host.show_title()
        self.reader, self.settings = reader, ui.Settings.of(self.app)
        self.settings.add_languages([language])
        self.settings["language"] = language.code

    @property
    def world(self):
        return self.scene.world

    @property
    def ship(self):
        return int(self.world.gather(Ship).entities[0])

    def look(self, screen, expect=None, allowed=()):
        self.run(dt=0)
        self.proofread(screen, allowed)
        if expect:
            assert any(tr(expect) in each for each in self.words()), (screen, self.words())

    def proofread(self, screen, allowed=()):
        self.reader.read(self.app.canvas, screen, allowed)
        if folder := os.environ.get("HITSTOP_TEST_PICTURES"):
            save_screenshot(self.app.canvas, Path(folder, f"{screen}.png"))

    def wait(self, seconds):
        self.run(round(seconds * 10), 0.1)

    def open(self, label):
        """And look at it with each row in focus, for the hints."""
        self.focus_on(next(n for n in shown_in(self.app)[0].nodes if n.label == tr(label)))
        self.tap("key:enter")
        self.run(dt=0)

    def focus_on(self, node):
        node.ui.focus(node.key)
        self.run(dt=0)

    def look_at_each_row(self, screen, allowed=()):
        """A hint shows only while its row has the focus."""
        seen = set()
        while (key := shown_in(self.app)[0].focused.key) not in seen:
            seen.add(key)
            self.proofread(screen, allowed)
            self.app.input.set_control("key:tab", 1.0)
            self.app.input.set_control("key:tab", 0.0)
            self.run(dt=0)

    def visit(self, label, allowed=()):
        self.open(label)
        self.look_at_each_row(label, allowed)
        self.tap("key:escape")
        self.run(dt=0)


@pytest.fixture(scope="module")
def pseudo(stillfire):
    return game_template(stillfire).pseudo_language()


@pytest.fixture
def tour(stillfire, pseudo, tmp_path, monkeypatch):
    reader = Proofreader(monkeypatch)

    def start(content=stillfire, language=pseudo, **options):
        return Tour(language, reader, content, tmp_path, **options)

    yield start
    assert reader.seen
    assert not reader.faults, "\n".join(f"{at}: {fault}" for fault, at in reader.faults.items())


def test_the_proofreader_finds_each_kind_of_fault(monkeypatch):
    reader, pen = Proofreader(monkeypatch), ui.Pen(App().canvas)
    pen.fill(box := ui.Box(300, 100, 60, 30), 0)
    pen.write("é" * 20, *box.center)
    pen.text(box.inset(4), "á" * 20, size=20)
    pen.write("Plain", 1279, 400)
    reader.read(pen.canvas, "test")
    faults = [re.sub(r"'.*?'|Box\(.*?\)", "", each).split() for each in reader.faults]
    assert sorted(map(" ".join, faults)) == [
        *["at is outside"] * 2, "is cut short", "is not translated", "runs into"
    ]  # fmt: skip


def test_the_title_and_its_pages(tour):
    game = tour(title=True)
    title = game[Title]
    game.look("title", "Play")
    game.look_at_each_row("title")
    game.visit("Run history")
    game.visit("Mods")
    medals = [medal.title for medal in game[Scoring].medals]
    ships, planets = ([each.name for each in game.world.catalog(k)] for k in (ShipDef, PlanetDef))
    title.challenge_unlocked, title.history = True, []
    for place in range(max(map(len, (ships, planets, medals)))):
        title.ship, title.planet = ships[place % len(ships)], planets[place % len(planets)]
        game.look(f"hangar {place}")
        results = Summary(
            outcome=("won", "lost", "abandoned")[place % 3],
            kills=123_456,
            score=100,
            medal=medals[place % len(medals)],
            recovered=not place,
        )
        past = PastRun(ship=title.ship, planet=title.planet, challenge=True, results=results)
        title.history.append(past)
    game.look_at_each_row("title")
    game.visit("Run history")
    game.open("Settings")
    game.look_at_each_row("settings")
    game.visit("Controls")


def test_the_mods_page_and_a_mods_own_texts(tour, tmp_path):
    (broken := tmp_path / "é").mkdir()
    (broken / "mod.toml").write_text('id = "é"\nversion = "1"\nrequires = ["ö"]', "utf-8")
    template = game_template(content := load_content([LEECH, broken]))
    content.add_texts(template, "leech")
    game = tour(content, template.pseudo_language(), title=True)
    game.look("skipped")
    game.visit("Mods", allowed=["leech", "mod.toml", os.sep])


def test_the_question_about_a_saved_runs_mods(tour, tmp_path):
    write_run(new_run(load_content([LEECH]), RunDefinition()), tmp_path / "run.save", "token")
    game = tour(title=True)
    game.run(dt=0)
    game.open("Continue")
    game.look("other mods", "THIS RUN HAD OTHER MODS", ["leech"])


def test_the_hud_and_the_lessons(tour):
    game = tour()
    world, ship = game.world, game.ship
    game.wait(0.6)
    game.look("start", "KILLS")
    game.tap("pad:leftx+")
    game.look("start with a pad")
    game.tap("key:tab")
    game[Banner].age = 99
    game[Streak].kills, game[Run].kills = 1234, 123_456
    game.scene.send(Milestone(1000, 250))
    world.get(ship, Heat).level, world.get(ship, Shield).charge = 0.95, 0
    game[PauseMenu].save_failed = True
    game.run(3)
    game.look("hud", "MANUAL")
    world.add(ship, Autopilot())
    world.add(ship, Stall())
    game[Sector].elapsed = game[Sector].duration + 5
    game.look("overtime", "OVERTIME")
    for lesson in world.catalog(LessonDef):
        game[Prompt].lesson, game[Prompt].age, game[Prompt].icon = lesson, 1, _any_icon(world)
        game.look("lesson", lesson.text)


def test_the_names_of_things_in_the_field(tour):
    game = tour()
    game[Banner].age = 99
    world, kinds = game.world, []

    @system(clock=Clock.RAW, phase=Phase.RENDER)
    def caption(tick):
        _draw_caption(tick, kinds[-1], 0, 0, 1)

    game.scene.add_system(caption)
    for kind in world.catalog(HappeningDef):
        kinds.append(kind)
        game.look("caption", kind.text)
    for prefab in world.catalog(Prefab):
        if prefab.name.startswith(("enemy.", "boss.", "affix.")):
            assert not title_of(world, prefab.name).isascii(), prefab.name
    assert not any(tr(gift.title).isascii() for gift in world.catalog(GiftDef))


def test_each_sector_and_each_boss(tour):
    game = tour()
    world = game.world
    world.add(game.ship, Immortal())
    for number in range(1, len(game[Course].sectors) + 1):
        start_sector(game.scene, number)
        game.run(2)
        game[Banner].age, (show := game[BossShow]).since_intro = 1, 1
        game.look(f"sector {number}")
        for entity, (boss,) in list(world.each(Boss)):
            for phase in range(len(show.fight.phases)):
                show.phase, show.since_phase = phase + 1, 0.5
                boss.cover, boss.enraged = 0.75, bool(phase)
                game.look(f"boss {number} {phase}")
            world.despawn(entity)
            show.fight = None


def test_the_end_of_a_sector_and_the_victory(tour):
    game = tour()
    for last, headline in (False, "Cleared"), (True, "Victory"):
        game[Sector].cleared, game[Sector].last = True, last
        game.wait(0.6)
        game.look(headline)
        assert tr(headline).upper() in game.words()
        game.scene.command(LeaveSector())
        game.run()
    game.wait(3)
    game.look("won", "VICTORY")


def test_every_card(tour):
    game = tour()
    world, canvas = game.world, game.app.canvas
    rarity = max(world.catalog(CardRarityDef), key=lambda each: len(each.title))

    def show(**offer):
        canvas.clear()
        card, box = Card(0, rarity=rarity, **offer), card_boxes(canvas, 4)[0]
        draw_face(ui.Pen(canvas, theme_of(world)), world, card, box, lit=True)
        game.reader.read(canvas, card.subject.name)

    for upgrade in world.catalog(UpgradeDef):
        show(level=1, upgrade=upgrade)
    for category in world.catalog(CategoryDef):
        show(level=1, category=category)
    for artifact in world.catalog(ArtifactDef):
        for tier in range(len(artifact.tiers)):
            show(level=tier + 1, artifact=artifact)
    for weapon in sorted(world.catalog(WeaponDef), key=lambda each: bool(each.merged_from)):
        world.despawn_batch(list(slots(world)))
        for part in weapon.merged_from:
            world.spawn(Weapon(part, level=len(part.levels)), parent=game.ship)
        show(level=1, weapon=weapon)
        held = world.get(world.spawn(Weapon(weapon), parent=game.ship), Weapon)
        for held.level in range(1, len(weapon.levels)):
            show(level=held.level + 1, weapon=weapon)


def test_each_reward_and_the_wheel(tour):
    game = tour()
    world, game[Settings].auto_pick, game[Banner].age = game.world, 20, 99
    for family in Family:
        game[Rewards].waiting[:] = family, family
        game.run()
        game[CardMenu].age, game[CardMenu].dimmed = 99, 1
        game.look(family.name)
        game[Rewards].waiting.clear()
        world.despawn_batch(world.gather(RewardScreen).entities)
        game.run()
    game.scene.send(QueueWheel())
    game.wait(1)
    game.look("wheel", "Spin")
    ((_, (wheel,)),) = world.each(Wheel)
    game.scene.command(SpinWheel())
    game.run(2)
    game.look("spinning")
    for kind in world.catalog(SliceDef):
        wheel.landed.append(Slice(0, kind, len(wheel.landed) % 2 == 0))
        game.run(dt=0)
        game[WheelMenu].stage, game[WheelMenu].stage_age = WheelStage.RESULT, 0.5
        game.look("wheel result", "YOU WIN" if wheel.landed[-1].is_prize else "BAD LUCK")


def test_the_pause_menu_with_a_full_build(tour):
    game = tour()
    world = game.world
    game.pause()
    game.run()
    game.look_at_each_row("pause")
    for page in "Weapon modes", "Restart", "End run":
        game.visit(page)
    weapons, artifacts = list(world.catalog(WeaponDef)), list(world.catalog(ArtifactDef))
    upgrades = [each.name for each in world.catalog(UpgradeDef)]
    for first in range(0, max(map(len, (weapons, artifacts, upgrades))), 4):
        world.despawn_batch([*slots(world), *world.gather(Artifact).entities])
        for kind in weapons[first : first + 4]:
            world.spawn(Weapon(kind, level=len(kind.levels)), parent=game.ship)
        for kind in artifacts[first : first + 4]:
            world.spawn(Artifact(kind=kind), parent=game.ship)
        game[Rewards].upgrades = dict.fromkeys(upgrades[first : first + 4], 1)
        game.look(f"build {first}")
    game.open("Save and go to title")
    game.look("saved", "Continue")


def test_the_revive_and_the_results(tour):
    game = tour()
    game.scene.command(Recover())
    game.run(2)
    game.world.get(game.ship, Health).hull = 0
    game[Tally].last_harm, game[Tally].dealt_by = "enemy.lane_racer", {"": 2e6, "weapon.pulse": 3e5}
    game.wait(4)
    game.look("revive", "Give up")
    game.scene.command(DeclineRevive())
    game.wait(3)
    game.look("lost", "DAMAGE BY WEAPON")
    game.open("Fly again")
    game.scene.command(Abandon())
    game.wait(1)
    game.look("abandoned", "RUN ABANDONED")


@pytest.mark.parametrize("mod", ["é", None])
def test_the_crash_screen(tour, stillfire, mod):
    game = tour()
    game.app.replace(crash_scene(stillfire, Crash("é", [], mod, "é" if mod else None)))
    game.wait(1)
    game.look_at_each_row("crash")


def _any_icon(world):
    return next(iter(world.catalog(UpgradeDef))).icon
