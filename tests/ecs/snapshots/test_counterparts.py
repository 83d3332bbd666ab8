"""An esper game's own objects stay the ones that its processors and components point at."""

import re
import subprocess
import sys
import weakref
from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

import esper
import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from ecs import Clock, EsperGame, name_asset, not_rewound, presentation
from ecs.saves import SaveError, SaveFormat
from ecs.saves.file import decode_document, write_document
from ecs.snapshots.holdings import Holdings

SAVES = SaveFormat("arcade")


@dataclass
class Coin:
    game: object


class Scoring(esper.Processor):
    def __init__(self, game):
        self.game = game

    def process(self):
        self.game.score += 1
        self.game.coins.append(esper.create_entity(Coin(self.game)))


class Hud(esper.Processor):
    def __init__(self, game):
        self.game = game

    def process(self):
        self.shown = self.game.score


class Keeps(esper.Processor):
    def __init__(self, **attributes):
        vars(self).update(attributes)

    def process(self):
        pass


class Tally:
    def __init__(self):
        self.score, self.coins = 0, []

    def add(self):
        self.score += 1


class Arcade(Tally):
    def __init__(self):
        super().__init__()
        self.window, self.clock = pygame.Surface((4, 4)), pygame.Clock()
        self.runner, self.on_quit = EsperGame(every_frame=[Hud]), lambda: None


@dataclass
class DeclaredArcade:
    runner: EsperGame = field(default_factory=lambda: EsperGame(every_frame=[Hud]))
    window: pygame.Surface = field(default_factory=lambda: pygame.Surface((4, 4)))
    score: int = 0
    coins: list = field(default_factory=list)


@dataclass
class Level:
    name: str


def restart():
    esper.switch_world("default")
    if "arcade" in esper.list_worlds():
        esper.delete_world("arcade")
    esper.switch_world("arcade")
    return EsperGame(every_frame=[Hud])


@pytest.fixture
def runner(monkeypatch):
    # The rest of the test suite is no part of these games, and is slow to look through.
    monkeypatch.setattr("ecs.snapshots.holdings.is_of_game", lambda name, *_: name == __name__)
    yield restart()
    restart().scene.world.close()


@pytest.fixture
def file(tmp_path):
    return tmp_path / "a.save"


def start(game):
    esper.add_processor(Scoring(game))
    esper.add_processor(Hud(game))
    return game


def play(runner, frames):
    for _ in range(frames):
        runner.frame()


def assert_plays_on_from(score, game, runner):
    assert (game.score, len(game.coins)) == (score, score)
    runner.frame()
    assert (game.score, esper.get_processor(Hud).shown) == (score + 1, score + 1)
    coins = esper.get_component(Coin)
    assert [entity for entity, coin in coins if coin.game is game] == game.coins


@pytest.mark.parametrize("is_named", [False, True])
@pytest.mark.parametrize("kind", [Tally, Arcade, DeclaredArcade])
@pytest.mark.parametrize("how", ["rewind", "snapshot", "load", "load in a new game"])
def test_the_game_object_goes_back_in_place(runner, file, kind, is_named, how):
    def new_game():
        return start(name_asset("arcade", kind()) if is_named else kind())

    game = new_game()
    runner.scene.rewind.record(seconds=1, every=1)
    play(runner, 3)
    snapshot = runner.scene.snapshot()
    SAVES.write(runner.scene, file)
    play(runner, 2)
    if how == "load in a new game":
        runner, game = restart(), new_game()
    window, coins = getattr(game, "window", None), game.coins
    if how == "rewind":
        runner.scene.rewind.back_to(3)
    elif how == "snapshot":
        runner.scene.restore(snapshot)
    else:
        SAVES.read(file).load(runner.scene)
    assert getattr(game, "window", None) is window
    assert game.coins is coins
    assert_plays_on_from(3, game, runner)


def test_the_game_that_is_playing_is_refilled_and_not_the_one_that_saved(runner, file):
    old = start(Arcade())
    play(runner, 3)
    SAVES.write(runner.scene, file)
    play(runner, 2)
    runner, new = restart(), start(Arcade())
    SAVES.read(file).load(runner.scene)
    assert_plays_on_from(3, new, runner)
    assert old.score == 5


def test_a_game_that_has_been_named_since_the_save_is_refilled(runner, file):
    start(Arcade())
    play(runner, 3)
    SAVES.write(runner.scene, file)
    runner, game = restart(), start(name_asset("arcade", Arcade()))
    SAVES.read(file).load(runner.scene)
    assert_plays_on_from(3, game, runner)


def test_a_snapshot_refills_the_game_of_another_scene(runner):
    start(Arcade())
    play(runner, 3)
    snapshot = runner.scene.snapshot()
    runner, game = restart(), start(Arcade())
    runner.scene.restore(snapshot)
    assert_plays_on_from(3, game, runner)


@pytest.mark.parametrize("holder", ["variable", "drawing", "system", "resource"])
def test_a_game_that_only_components_point_at(runner, file, holder):
    def new_game():
        game = Arcade() if holder == "variable" else Tally()
        if holder == "drawing":
            esper.add_processor(Hud(game))
        elif holder == "system":
            runner.scene.add_system(Hud(game), clock=Clock.SIM)
        elif holder == "resource":
            runner.scene.world.add_resource(game)
        return game if holder == "variable" else lambda: game

    held = new_game()
    coin = esper.create_entity(Coin(held if holder == "variable" else held()))
    esper.component_for_entity(coin, Coin).game.score = 7
    SAVES.write(runner.scene, file)
    runner = restart()
    held = new_game()
    SAVES.read(file).load(runner.scene)
    game = held if holder == "variable" else held()
    assert (game.score, esper.component_for_entity(coin, Coin).game is game) == (7, True)


@pytest.mark.parametrize(
    ("make", "change"),
    [
        (list, lambda held: held.append(1)),
        (dict, lambda held: held.update(score=1)),
        (set, lambda held: held.add(1)),
        (lambda: deque(maxlen=3), lambda held: held.append(1)),
        (pygame.Vector2, lambda held: held.update(3, 4)),
        (lambda: np.zeros(1), lambda held: held.fill(1)),
    ],
)
def test_a_container_that_the_loop_shares_with_a_processor(runner, file, make, change):
    def first_version():
        esper.add_processor(Keeps(shared=(old_name := make())))
        change(old_name)
        SAVES.write(runner.scene, file)
        return repr(old_name)

    def title_menu(scene, argument):
        SAVES.read(file).load(scene)

    saved = first_version()
    runner, shared = restart(), make()
    esper.add_processor(keeps := Keeps(shared=shared))
    title_menu(runner.scene, shared)
    assert keeps.shared is shared
    assert repr(shared) == saved


@pytest.mark.parametrize("other", [deque(maxlen=1), np.zeros(2, int), np.zeros(3), {}, ()])
def test_an_object_of_another_shape_is_replaced(runner, file, other):
    esper.add_processor(keeps := Keeps(trail=deque([1, 2], 2), grid=np.full(2, 0.5)))
    SAVES.write(runner.scene, file)
    keeps.trail = keeps.grid = other
    SAVES.read(file).load(runner.scene)
    assert (keeps.trail, keeps.grid.tolist()) == (deque([1, 2]), [0.5, 0.5])


def test_a_processor_goes_back_to_the_item_that_it_had_picked(runner, file):
    levels, forest, cave = [Level("a"), Level("b")], Level("forest"), Level("cave")
    esper.add_processor(keeps := Keeps(level=levels[1], place=cave))
    SAVES.write(runner.scene, file)
    keeps.level, keeps.place = levels[0], forest
    SAVES.read(file).load(runner.scene)
    assert (keeps.level, keeps.place) == (Level("b"), Level("cave"))
    assert [each.name for each in (*levels, forest, cave)] == ["a", "b", "forest", "cave"]


@pytest.mark.parametrize("make", [Level, list, lambda name: Level([name])])
def test_a_table_that_has_been_reordered_is_not_written_over(runner, file, make):
    def set_up(names):
        levels = list(map(make, names))
        level = levels[0]
        esper.add_processor(keeps := Keeps(level=level, part=getattr(level, "name", None)))
        return levels, level, keeps

    levels, _level, keeps = set_up("ab")
    SAVES.write(runner.scene, file)
    runner = restart()
    levels, _level, keeps = set_up("ba")
    SAVES.read(file).load(runner.scene)
    assert (keeps.level, levels) == (make("a"), [make("b"), make("a")])


def test_the_only_level_in_a_cache_is_not_written_over(runner, file):
    cache = {"cave": Level(["cave"])}
    level = cache["cave"]
    esper.add_processor(keeps := Keeps(level=level, name=level.name))
    SAVES.write(runner.scene, file)
    cache = {"forest": (level := Level(["forest"]))}
    keeps.level, keeps.name = level, level.name
    SAVES.read(file).load(runner.scene)
    assert (keeps.level, cache) == (Level(["cave"]), {"forest": Level(["forest"])})


def test_the_last_item_of_a_long_table_is_not_written_over(runner, file):
    waves = [[number] for number in range(5000)]
    esper.add_processor(keeps := Keeps(wave=(wave := [-1])))
    SAVES.write(runner.scene, file)
    keeps.wave = wave = waves[-1]
    SAVES.read(file).load(runner.scene)
    assert (keeps.wave, wave) == ([-1], [4999])


def test_a_variable_that_has_moved_on_to_another_object_does_not_write_over_it(runner, file):
    forest, level = Level(["forest"]), Level(["made in play"])
    esper.add_processor(keeps := Keeps(level=level, name=level.name))
    SAVES.write(runner.scene, file)
    keeps.level, keeps.name = level, _ = forest, forest.name
    SAVES.read(file).load(runner.scene)
    assert (keeps.level, keeps.name) == (Level(["made in play"]), ["made in play"])
    assert forest == Level(["forest"])


def test_each_drawing_processor_of_a_class_keeps_its_own_list(runner, file):
    esper.add_processor(keeps := Keeps(left=[1], right=[2]))
    for hud in (huds := [Hud(keeps.left), Hud(keeps.right)]):
        esper.add_processor(hud)
    SAVES.write(runner.scene, file)
    keeps.left.clear()
    keeps.right.clear()
    SAVES.read(file).load(runner.scene)
    assert [hud.game for hud in huds] == [[1], [2]]


@pytest.fixture
def define(monkeypatch):
    return lambda name, value: monkeypatch.setitem(globals(), name, value) or value


@pytest.mark.parametrize("make", [lambda key: {"jump": key}, list, Level])
@pytest.mark.parametrize("is_nested", [False, True])
def test_a_constant_keeps_its_present_value(runner, file, define, caplog, make, is_nested):
    def set_up(key):
        define("KEYS", {"player": make(key)} if is_nested else make(key))
        keys = globals()["KEYS"]["player"] if is_nested else globals()["KEYS"]
        esper.add_processor(keeps := Keeps(keys=keys))
        return keeps, keys

    set_up("w")
    SAVES.write(runner.scene, file)
    SAVES.read(file).load(runner.scene)
    assert not caplog.text
    runner = restart()
    keeps, keys = set_up("z")
    SAVES.read(file).load(runner.scene)
    assert (keeps.keys is keys, keys) == (True, make("z"))
    assert re.search(r"test_counterparts\.KEYS\S* is not as it was saved", caplog.text)


def test_a_processor_goes_back_to_the_constant_that_it_had_picked(runner, file, define):
    esper.add_processor(keeps := Keeps(rules=define("HARD", {"lives": 1})))
    SAVES.write(runner.scene, file)
    keeps.rules = easy = define("EASY", {"lives": 9})
    SAVES.read(file).load(runner.scene)
    assert (keeps.rules is globals()["HARD"], easy) == (True, {"lives": 9})


@pytest.mark.parametrize("is_migrated", [False, True])
def test_a_constant_that_has_been_renamed(runner, file, define, caplog, is_migrated):
    esper.add_processor(keeps := Keeps(rules=define("HARD", {"lives": 1})))
    SAVES.write(runner.scene, file)
    define("HARD", None)
    keeps.rules = tough = define("TOUGH", {"lives": 2})
    migrations = [{f"{__name__}.HARD": f"{__name__}.TOUGH"}] * is_migrated
    SaveFormat("arcade", migrations=migrations).read(file).load(runner.scene)
    assert (keeps.rules, tough) == ({"lives": 2 if is_migrated else 1}, {"lives": 2})
    assert ("no longer has the constant" in caplog.text) is not is_migrated


@pytest.mark.parametrize("make", [Arcade, lambda: name_asset("tally", Tally())])
def test_the_game_object_is_state_in_an_upper_case_variable(runner, file, define, make):
    game = start(define("GAME", make()))
    play(runner, 3)
    SAVES.write(runner.scene, file)
    play(runner, 2)
    SAVES.read(file).load(runner.scene)
    assert_plays_on_from(3, game, runner)


def test_a_save_holds_nothing_of_unrelated_variables(runner, file, define):
    esper.add_processor(Keeps(bag=(bag := [1])))
    SAVES.write(runner.scene, file)
    before = file.read_bytes()
    define("diary", {"dear diary": [2], "the bag": bag})
    define("POINTS", [(number, [number]) for number in range(1000)])
    SAVES.write(runner.scene, file)
    assert file.read_bytes() == before


def test_long_tables_are_not_walked(runner, define):
    define("points", [(number,) for number in range(100_000)])
    define("GRID", [[[] for _ in range(400)] for _ in range(400)])
    assert len(Holdings(runner.scene).objects) < 35_000


def edit_addresses(file, **changes):
    document = decode_document(file, file.read_bytes())
    write_document(file, replace(document, addresses=replace(document.addresses, **changes)))


@pytest.mark.parametrize("index", [-1, 10**6, "the processor"])
@pytest.mark.parametrize("part", ["named", "alone", "variables", "constants"])
def test_addresses_that_make_no_sense_are_refused(runner, file, part, index):
    start(Tally())
    SAVES.write(runner.scene, file)
    if index == "the processor":
        tags = [node.tag for node in decode_document(file, file.read_bytes()).nodes]
        index = tags.index("processor")
    damaged = {"named": {"tally": index}, "alone": [index]}.get(part, {index: ["a.b"]})
    edit_addresses(file, **{part: damaged})
    with pytest.raises(SaveError, match="is damaged: the addresses"):
        SAVES.read(file)


@pytest.mark.parametrize(("name", "error"), [("nobody", "no asset"), ("music", "cannot take")])
def test_a_name_that_does_not_fit_is_refused(runner, file, name, error):
    game, music = start(Tally()), name_asset("music", Jukebox())
    SAVES.write(runner.scene, file)
    play(runner, 2)
    edit_addresses(file, named={name: decode_document(file, file.read_bytes()).addresses.alone[0]})
    with pytest.raises(SaveError, match=error):
        SAVES.read(file).load(runner.scene)
    assert music.volume == 1
    assert_plays_on_from(2, game, runner)


def test_a_save_cannot_refill_what_the_state_does_not_lead_to(runner, file, define):
    esper.add_processor(keeps := Keeps(bag=(bag := [1])))
    SAVES.write(runner.scene, file)
    (index,) = decode_document(file, file.read_bytes()).addresses.variables
    edit_addresses(file, variables={index: [f"{__name__}.diary"]})
    define("diary", [2])
    SAVES.read(file).load(runner.scene)
    assert (globals()["diary"], keeps.bag, bag) == ([2], [1], [1])


def test_a_save_leaves_the_programs_own_locals_alone(runner, file):
    esper.add_processor(Keeps(bag=(bag := [1])))
    mine = locals()
    SAVES.write(runner.scene, file)
    assert mine["bag"] is bag


def test_a_save_from_a_debugger_leaves_the_variables_alone(runner, file):
    def debugger(frame, event, _):
        if event == "line":
            SAVES.write(runner.scene, file)
        return debugger

    def main():
        bag = []
        bag.append(1)
        return bag

    former = sys.gettrace()
    sys.settrace(debugger)
    try:
        bag = main()
    finally:
        sys.settrace(former)
    assert (bag, file.exists()) == ([1], True)


@dataclass(frozen=True)
class Context:
    clock: pygame.Clock
    bag: list


class Pair(NamedTuple):
    clock: pygame.Clock
    bag: list


@pytest.mark.parametrize("kind", [Context, Pair])
def test_what_is_frozen_still_leads_to_the_same_lists(runner, file, kind):
    esper.add_processor(Keeps(context=(context := kind(pygame.Clock(), [1]))))
    SAVES.write(runner.scene, file)
    runner, context = restart(), kind(pygame.Clock(), [])
    esper.add_processor(keeps := Keeps(context=context))
    SAVES.read(file).load(runner.scene)
    keeps.context.bag.append(3)
    assert (context.bag, keeps.context.clock) == ([1, 3], context.clock)


LEFT = pygame.Vector2(-1, 0)


def test_what_a_processor_merely_points_at_now_is_not_overwritten(runner, file):
    home, waves, tiles = pygame.Vector2(), [[1], [2]], name_asset("tiles", [0])
    keeps = Keeps(aim=pygame.Vector2(5, 5), goal=pygame.Vector2(6, 6), wave=[9], row=[8])
    esper.add_processor(keeps)
    SAVES.write(runner.scene, file)
    keeps.aim, keeps.goal, keeps.wave, keeps.row = LEFT, home, waves[0], tiles
    SAVES.read(file).load(runner.scene)
    assert (keeps.aim, keeps.goal, keeps.wave, keeps.row) == ((5, 5), (6, 6), [9], [8])
    assert (tuple(LEFT), home, waves, tiles) == ((-1, 0), (0, 0), [[1], [2]], [0])


def test_a_variable_keeps_its_component_if_it_is_of_the_same_entity(runner, file):
    hero, first, second = (esper.create_entity(Level(name)) for name in "abc")
    mine, picked = (esper.component_for_entity(each, Level) for each in (hero, first))
    SAVES.write(runner.scene, file)
    mine.name, picked = "changed", esper.component_for_entity(second, Level)
    SAVES.read(file).load(runner.scene)
    assert esper.component_for_entity(hero, Level) is mine
    assert (mine.name, picked.name) == ("a", "c")


def test_looking_at_the_variables_keeps_no_component_alive(runner, file):
    entity = esper.create_entity(level := Level("a"))
    alive = weakref.ref(level)
    SAVES.write(runner.scene, file)
    SAVES.read(file).load(runner.scene)
    esper.delete_entity(entity, immediate=True)
    del level
    runner.frame()
    assert alive() is None


def test_a_failed_load_changes_nothing(runner, file):
    game = start(Arcade())
    play(runner, 3)
    esper.add_processor(Keeps(more=1))
    SAVES.write(runner.scene, file)
    esper.remove_processor(Keeps)
    play(runner, 2)
    with pytest.raises(SaveError, match="Keeps has not been added"):
        SAVES.read(file).load(runner.scene)
    assert_plays_on_from(5, game, runner)


def test_a_load_needs_the_object_that_holds_the_window(runner, file):
    start(Arcade())
    SAVES.write(runner.scene, file)
    runner = restart()
    esper.add_processor(scoring := Scoring(None))
    with pytest.raises(SaveError, match=r"Arcade\.\w+ .* make the Arcade before the load"):
        SAVES.read(file).load(runner.scene)
    assert scoring.game is None


def test_the_events_of_the_frame_are_left_to_the_game(runner, file):
    game = start(Arcade())
    game.events = [pygame.Event(pygame.KEYDOWN, key=pygame.K_F5)]
    SAVES.write(runner.scene, file)
    game.events = [pygame.Event(pygame.KEYDOWN, key=pygame.K_F9)]
    SAVES.read(file).load(runner.scene)
    assert [event.key for event in game.events] == [pygame.K_F9]


def test_only_the_game_object_may_hold_an_unnamed_asset(runner, file):
    game = start(Arcade())
    game.level = Level(pygame.Surface((1, 1)))
    with pytest.raises(SaveError, match=r"Scoring\.game\.level\.name: .* name_asset"):
        SAVES.write(runner.scene, file)


@pytest.mark.parametrize("in_game", [False, True])
def test_the_members_of_an_unnamed_group_are_not_dropped_in_silence(runner, file, in_game):
    game = start(Arcade())
    (game if in_game else esper.get_processor(Scoring)).shots = pygame.sprite.Group()
    with pytest.raises(SaveError, match=r"\.shots: .* a Group .* name_asset"):
        SAVES.write(runner.scene, file)


class Lazy(Arcade):
    lives = 3


class Waves(Keeps):
    wave = 1


def test_an_attribute_that_the_save_lacks_takes_its_class_value_or_stays(runner, file):
    game = start(Lazy())
    esper.add_processor(waves := Waves())
    SAVES.write(runner.scene, file)
    game.lives, game.added_in_a_patch, waves.wave = 1, True, 5
    SAVES.read(file).load(runner.scene)
    assert (game.lives, game.added_in_a_patch, waves.wave) == (3, True, 1)


def test_a_processor_that_is_new_to_a_save_stays_as_it_was_set_up(runner, file):
    SAVES.write(runner.scene, file)
    esper.add_processor(waves := Waves(wave=4))
    SAVES.read(file).load(runner.scene)
    assert waves.wave == 4


def test_a_renamed_processor_takes_its_class_value(runner, file):
    esper.add_processor(Keeps())
    SAVES.write(runner.scene, file)
    runner = restart()
    esper.add_processor(waves := Waves(wave=4))
    renamed = SaveFormat("arcade", migrations=[{f"{__name__}.Keeps": f"{__name__}.Waves"}])
    renamed.read(file).load(runner.scene)
    assert waves.wave == 1


def test_a_checkpoint_that_the_game_holds_outlasts_its_restore(runner, file):
    game = start(Arcade())
    game.saves, game.checkpoint = SAVES, None
    play(runner, 3)
    for _ in range(2):
        game.checkpoint = checkpoint = runner.scene.snapshot()
    SAVES.write(runner.scene, file)
    game.slot = SAVES.read(file)
    SAVES.write(runner.scene, file)
    for _ in range(2):
        game.slot.load(runner.scene)
        runner.scene.restore(game.checkpoint)
        assert_plays_on_from(3, game, runner)
    assert game.checkpoint is checkpoint


def test_a_rewind_refills_a_game_that_is_first_met_in_what_is_not_rewound(runner):
    @not_rewound
    @dataclass
    class Charges:
        game: object
        used: list

    esper.create_entity(charges := Charges(game := start(Tally()), []))
    runner.scene.rewind.record(seconds=1, every=1)
    play(runner, 5)
    charges.used.append(1)
    runner.scene.rewind.back_to(3)
    assert_plays_on_from(3, game, runner)
    assert charges.used == [1]


def test_the_named_owner_of_a_method_is_state(runner, file):
    game = name_asset("tally", Tally())
    esper.add_processor(keeps := Keeps(on_hit=game.add))
    snapshot = runner.scene.snapshot()
    SAVES.write(runner.scene, file)
    for go_back in SAVES.read(file).load, lambda scene: scene.restore(snapshot):
        keeps.on_hit()
        go_back(runner.scene)
        assert (game.score, keeps.on_hit) == (0, game.add)


@presentation
class Jukebox:
    def __init__(self):
        self.tracks, self.volume = iter([]), 1


def test_a_named_object_of_a_cosmetic_class_is_never_looked_into(runner, file):
    esper.add_processor(keeps := Keeps(music=(music := name_asset("music", Jukebox()))))
    SAVES.write(runner.scene, file)
    music.volume = 0
    SAVES.read(file).load(runner.scene)
    assert (keeps.music is music, music.volume) == (True, 0)


SCRIPT = """
import sys, esper, pygame
from ecs import EsperGame
from ecs.saves import SaveFormat

stats = {"steps": 0}

class Owner:
    def __init__(self, game, stats):
        self.game, self.stats = game, stats

class Score(esper.Processor):
    def __init__(self, game):
        self.game = game
    def process(self):
        self.game.score += 10
        self.game.rocks.append(esper.create_entity(Owner(self.game, stats)))
        esper.component_for_entity(self.game.rocks[0], Owner).stats["steps"] += 1

class Game:
    def __init__(self):
        pygame.init()
        self.screen, self.font = pygame.display.set_mode((8, 8)), pygame.Font(None, 8)
        self.clock, self.runner, self.saves = pygame.Clock(), EsperGame(), SaveFormat("rocks")
        self.score, self.rocks = 0, []
        esper.add_processor(Score(self))
        esper.create_entity(Owner(self, stats))
        if sys.argv[1] == "load":
            self.saves.read("slot").load(self.runner.scene)
    def run(self):
        for _ in range(3):
            self.keys = pygame.key.get_pressed()
            self.runner.frame()
        self.saves.write(self.runner.scene, "slot")
        print(self.score, len(self.rocks), stats, self.screen is pygame.display.get_surface())

game = Game()
game.run()
"""


def test_a_game_object_is_refilled_in_a_new_process(tmp_path, displayless_env):
    (tmp_path / "game.py").write_text(SCRIPT)
    env = displayless_env | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    for verb in "save", "load":
        command = [sys.executable, "game.py", verb]
        output = subprocess.check_output(command, cwd=tmp_path, env=env, text=True)
    assert output.endswith("60 6 {'steps': 6} True\n")
