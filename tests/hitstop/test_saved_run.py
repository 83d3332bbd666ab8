import os
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from components.boss_look import BossShow
from components.bosses import Boss
from components.experience import GainXp
from components.menus import Title
from components.rewards import Card, UpgradeDef
from components.run import Abandon, Restart, Run
from components.run_definition import RunDefinition
from components.sectors import Sector, SectorDef, SectorStarted
from components.sound import SoundState
from components.weapons import Equip, WeaponDef
from ecs import App, Position, Prefab
from ecs.mods import without_mod
from hitstop.game import load_content, new_run
from hitstop.replays import RunSetup, load_replay, playback
from hitstop.save_slots import saved_runs
from hitstop.saved_run import SavedRun
from hitstop.simulate import play_out
from systems.cards.text import offered
from systems.rewards.hand import card_entities, cards_of, open_reward_screen
from systems.run.sectors import start_sector
from systems.weapons.offers import mounted
from tests.ecs.mods.toy import manifest, write_files
from tests.hitstop.shortcuts import write_run
from tests.systems.menus.player import DEVICES, Player

LEECH = Path(__file__).parents[2] / "examples" / "mods" / "leech"
GO_ON = """
import sys
from pathlib import Path
from ecs import App
from hitstop.game import load_content
from hitstop.saved_run import SavedRun
from hitstop.simulate import play_out

file, *mods = map(Path, sys.argv[1:])
app, (scene, missing) = App(), SavedRun.read(file).resume(load_content(mods), picture=False)
app.push(scene)
play_out(app, scene, scene.time.steps + 600, 0.07)
print(scene.time.steps, scene.world.digest(), *missing)
"""


@pytest.fixture(scope="module")
def with_leeches():
    return load_content([LEECH])


@pytest.fixture
def start_game(stillfire, tmp_path):
    return partial(Player, stillfire, tmp_path)


def played(content, steps):
    app, scene = App(), new_run(content, RunDefinition(seed=1), autopilot=True, picture=False)
    app.push(scene)
    play_out(app, scene, steps, 1 / 60)
    return scene


def leeches(scene):
    kinds = [kind for kind in scene.world.core.storage.kinds if kind.__name__ == "Leech"]
    return sorted(entity for kind in kinds for entity, _ in scene.world.each(kind))


def tokens(folder):
    return [saved.about.token for saved in saved_runs(folder, print)]


def close_window(player):
    """Returns the digest that the run had."""
    digest = player.scene.world.digest()
    player.app.quit()
    player.host.close()
    return digest


@pytest.mark.parametrize("mods", [[], [LEECH]], ids=["plain", "leech"])
def test_600_steps_after_a_save_in_a_new_process_or_after_a_rewind_are_1200_unbroken(
    stillfire, with_leeches, mods, tmp_path, displayless_env
):
    content, file = with_leeches if mods else stillfire, tmp_path / "run.save"
    app, scene = App(), new_run(content, RunDefinition(seed=1), autopilot=True, picture=False)
    scene.remove_system("record_past")
    scene.rewind.record(11, every=120)
    app.push(scene)

    def run_to(step):
        play_out(app, scene, step, 0.1)
        scene.remove_system("stop_at_last_step")
        scene.time.resume()
        return scene.world.digest()

    run_to(590)
    if mods:  # out of the guns' reach, so that one is alive in the save
        scene.world.catalog(Prefab)["enemy.leech"].spawn(scene.world, Position(900, 900))
    halfway = run_to(600)
    write_run(scene, file, "token")
    assert (scene.world.digest(), bool(leeches(scene))) == (halfway, bool(mods))
    unbroken = run_to(1200)

    command = [sys.executable, "-c", GO_ON, file, *mods]
    env = displayless_env | {"HITSTOP_NUMBA": "0"}  # which starts sooner
    output = subprocess.check_output(command, env=env, text=True)
    assert output.split() == ["1200", unbroken]
    scene.rewind.back_to(600, duration=0.5)
    app.frame(0.1)
    assert (600 < scene.time.steps < 1200, run_to(1200)) == (True, unbroken)


def test_leeches_are_there_again_when_their_mod_is(stillfire, with_leeches, tmp_path):
    scene, file = played(with_leeches, 5), tmp_path / "run.save"
    scene.world.catalog(Prefab)["enemy.leech"].spawn(scene.world, Position(300, 0))
    write_run(scene, file, "token")
    without, missing = SavedRun.read(file).resume(stillfire, picture=False)
    assert (leeches(without), "mods.leech.mod.Leech" in missing) == ([], True)
    write_run(without, file, "token")
    again, _ = SavedRun.read(file).resume(with_leeches, picture=False)
    assert leeches(again) == leeches(scene) != []
    assert again.world.digest() == scene.world.digest()


def test_a_run_is_saved_from_the_pause_menu_and_continued_paused_from_the_title(start_game):
    assert "Continue" not in start_game(title=True).words()
    first = start_game()
    first.run(10, dt=0.1)
    first.pause()
    steps, digest = first.scene.time.steps, first.scene.world.digest()
    first.choose("Save and quit")
    first.host.close()

    player = start_game(title=True)
    assert (player.profile.history, player[Title].saved_run) == ([], "Kestrel, sector 1, 0:01 in.")
    player.choose("Continue")
    player.run(3)
    assert (player.scene.time.steps, player.scene.world.digest()) == (steps, digest)
    player.choose("Resume")
    player.run(3)
    assert player.scene.time.steps > steps


def test_a_reward_on_which_the_window_closed_is_frozen_and_shows_its_cards_again(start_game):
    first = start_game()
    first.scene.send(GainXp(50))
    first.run(3)
    titles, steps = [card.title for card in offered(first.scene.world)], first.scene.time.steps
    close_window(first)

    player = start_game(title=True)
    player.choose("Continue")
    player.run(45, dt=0.1)
    assert (len(titles), player.scene.time.steps) == (3, steps)
    assert set(titles) <= set(player.words())
    player.tap("key:2")
    player.run(30, dt=0.1)
    assert player.scene.time.steps > steps


def test_a_continued_run_has_its_music_and_does_not_announce_the_sector_again(start_game):
    first = start_game()
    first.run(3)
    close_window(first)
    player = start_game(title=True)
    player.choose("Continue")
    player.run(2)
    ((bed, *_),) = player.app.playlist.loops
    assert (bed.name, player.app.playlist.groups["music"].muffle > 0) == ("verge_bed", True)
    player.choose("Resume")
    player.run(3)
    assert player.app.playlist.groups["music"].muffle == 0
    assert "cue.sector_start" not in player[SoundState].played


def test_a_continued_boss_fight_has_its_bar(start_game):
    first = start_game()
    sector = next(each for each in first.scene.world.catalog(SectorDef) if each.boss)
    first.scene.send(SectorStarted(1, sector))
    first.run(2)
    close_window(first)
    player = start_game(title=True)
    player.choose("Continue")
    ((_, (boss,)),) = player.scene.world.each(Boss)
    assert player[BossShow].fight is boss.fight
    assert boss.fight.title.upper() in player.words()


@pytest.mark.parametrize(
    "end", [lambda scene: scene.command(Abandon()), lambda scene: scene.send(Restart())]
)
def test_a_run_that_ends_clears_its_own_save_and_no_other(start_game, tmp_path, end):
    close_window(start_game())
    (kept,) = tokens(tmp_path)
    for continued in False, True:
        player = start_game(title=True)
        player.choose("Continue" if continued else "Play", *["Resume"] * continued)
        ended = player.host.last_run.token
        end(player.scene)
        player.run(2)
        player.host.close()
        assert (kept in tokens(tmp_path), ended in tokens(tmp_path)) == (not continued, False)
        for other in saved_runs(tmp_path, print):
            if other.about.token != kept:
                other.save.file.unlink()  # that of the run which Restart began
    assert len(player.profile.history) == 2


def test_a_crash_leaves_the_save_that_the_run_was_continued_from(start_game, tmp_path):
    close_window(start_game())
    before, player = (tmp_path / "run.save").read_bytes(), start_game(title=True)
    player.choose("Continue", "Resume")
    player.host.close()
    assert ((tmp_path / "run.save").read_bytes(), player.profile.history) == (before, [])


def test_a_save_that_cannot_be_read_is_explained_and_never_written_over(start_game, tmp_path):
    close_window(start_game())
    file = tmp_path / "run.save"
    file.write_bytes(cut := file.read_bytes()[:-9])
    player = start_game(title=True)
    assert "Continue" not in player.words()
    assert player.profile.notices == [f"{file} is cut short. It is left as it is."]
    digest = close_window(start_game())
    player = start_game(title=True)
    player.choose("Continue")
    assert (player.scene.world.digest(), file.read_bytes()) == (digest, cut)


def test_a_players_own_copy_is_neither_continued_nor_written_over(start_game, tmp_path):
    close_window(start_game())
    copy = (tmp_path / "run.save").rename(tmp_path / "run - Copy.save")
    before, player = copy.read_bytes(), start_game(title=True)
    assert "Continue" not in player.words()
    player.choose("Play")
    close_window(player)
    assert (copy.read_bytes(), (tmp_path / "run.save").exists()) == (before, True)


def test_the_player_is_told_before_quitting_a_run_that_cannot_be_saved(start_game):
    player = start_game()
    player.scene.world.spawn(iter([]))
    player.pause()
    player.choose("Save and quit")
    assert any("cannot be saved" in word for word in player.words())
    player.tap("key:enter")
    assert (player.app.scenes, "list_iterator" in player.profile.notices[0]) == ((), True)


def test_a_seed_of_any_length_is_saved_and_recorded(start_game, tmp_path):
    seed, replay = -(10**30) - 1, tmp_path / "a.replay"
    close_window(start_game(first=RunDefinition(seed=seed), replay=replay))
    assert SavedRun.read(tmp_path / "run.save").about.definition.seed == seed
    assert load_replay(replay).setup(RunSetup).definition.seed == seed


def test_a_run_that_is_only_watched_is_not_saved(start_game, tmp_path):
    close_window(start_game(counted=False))
    assert not list(tmp_path.iterdir())


def test_a_continued_run_has_a_replay_that_verifies(start_game, stillfire, tmp_path):
    first = start_game()
    first.run(5)
    close_window(first)
    player = start_game(title=True, replay=tmp_path / "a.replay")
    player.choose("Continue", "Resume")
    player.run(5)
    digest = close_window(player)
    again = playback(load_replay(tmp_path / "a.replay"), stillfire)
    assert (again.verify(), again.scenes[0].world.digest()) == (None, digest)


@pytest.fixture(scope="module")
def with_moths(stillfire, tmp_path_factory):
    world = new_run(stillfire, RunDefinition()).world
    upgrade, weapon = (next(iter(world.catalog(kind))).name for kind in (UpgradeDef, WeaponDef))
    parents = {"ship.moth": "ship.wasp", "upgrade.dust": upgrade, "weapon.wing": weapon}
    data = "".join(f'[{name}]\nextend = "{parent}"\n' for name, parent in parents.items())
    files = {"mod.toml": manifest("moth"), "data.toml": data}
    return load_content([write_files(tmp_path_factory.mktemp("moth"), files)])


def save_a_hand(with_moths, folder, of_the_mod):
    """Of three cards, the first so many are the mod's."""
    first = Player(with_moths, folder)
    first.scene.send(GainXp(50))
    first.run(3)
    world = first.scene.world
    own, dust = next(iter(world.catalog(UpgradeDef))), world.catalog(UpgradeDef)["upgrade.dust"]
    for slot, card in enumerate(card_entities(world, open_reward_screen(world))):
        world.add(card, Card(slot, 1, upgrade=dust if slot < of_the_mod else own))
    close_window(first)


def slots_in_hand(player):
    world = player.scene.world
    return [card.slot for card in cards_of(world, open_reward_screen(world))]


def test_a_reward_whose_cards_were_all_a_mods_is_dealt_again(stillfire, with_moths, tmp_path):
    save_a_hand(with_moths, tmp_path, of_the_mod=3)
    player = Player(stillfire, tmp_path, title=True)
    player.choose("Continue", "Continue anyway", "Resume")
    player.run(2)
    assert slots_in_hand(player) == [0, 1, 2]


def test_a_reward_goes_on_without_the_card_of_a_mod_that_is_off(stillfire, with_moths, tmp_path):
    save_a_hand(with_moths, tmp_path, of_the_mod=1)
    player = Player(stillfire, tmp_path, title=True)
    player.choose("Continue")
    assert "Kept aside until your mods allow it: upgrade.dust." in player.words()
    player.choose("Continue anyway")
    assert slots_in_hand(player) == [0, 1]
    assert player.profile.notices == ["Kept aside until your mods allow it: upgrade.dust."]
    close_window(player)
    player = Player(with_moths, tmp_path, title=True)
    player.choose("Continue")
    assert slots_in_hand(player) == [0, 1, 2]


@pytest.mark.parametrize("device", DEVICES)
def test_continue_asks_first_if_a_mod_is_gone_though_nothing_is_set_aside(
    start_game, with_moths, tmp_path, device
):
    write_run(new_run(with_moths, RunDefinition()), file := tmp_path / "run.save", "token")
    before, player = file.read_bytes(), start_game(device, title=True)
    player.choose("Continue")
    assert ("moth is not installed." in player.words(), player.focus) == (True, "Back")
    player.choose("Back")
    assert (player.host.last_run, file.read_bytes()) == (None, before)
    player.choose("Continue", "Continue anyway")
    assert player.host.last_run.token == "token"


def test_the_question_leads_to_the_mods_and_what_was_set_aside_returns(with_moths, tmp_path):
    first = Player(with_moths, tmp_path)
    first.scene.send(Equip(first.scene.world.catalog(WeaponDef)["weapon.wing"]))
    first.run(2)
    close_window(first)
    player = Player(without_mod(with_moths, "moth"), tmp_path, title=True)
    player.choose("Continue", "Continue anyway")
    assert len(mounted(player.scene.world)) == 1
    player.choose("Save and go to title", "Continue")
    assert "moth is switched off." in player.words()
    player.choose("Mods", "moth", "Back", "Continue")
    assert mounted(player.scene.world)[1].kind.name == "weapon.wing"


def test_continue_names_a_mod_that_is_now_broken(with_moths, tmp_path):
    write_run(new_run(with_moths, RunDefinition()), tmp_path / "run.save", "token")
    files = {"mod.toml": manifest("moth"), "data.toml": "["}
    player = Player(load_content([write_files(tmp_path / "moth", files)]), tmp_path, title=True)
    player.choose("Continue")
    assert "moth was skipped. Open Mods to see why." in player.words()


def test_a_run_that_needs_a_mod_that_is_off_outlasts_the_next(start_game, with_moths, tmp_path):
    file = tmp_path / "run.save"
    write_run(new_run(with_moths, RunDefinition(ship="ship.moth")), file, "token")
    before, player = file.read_bytes(), start_game(title=True)
    player.choose("Continue")
    assert "the mods that it was saved with: ship: no ship is named" in player[Title].notices[0]
    player.choose("Play")
    digest = close_window(player)
    player = start_game(title=True)
    player.choose("Continue")
    assert (player.scene.world.digest(), file.read_bytes()) == (digest, before)
    player.scene.command(Abandon())
    player.run(2)
    assert tokens(tmp_path) == ["token"]


BIG_BOSS = 'boss.big.extend = "boss.warden"\npatch.sector.gate.set.boss = "boss.big"\n'
BIG_FIGHT = BIG_BOSS + 'fight.big.extend = "fight.warden"\nboss.big.boss.fight = "fight.big"'
SIXTH = 'sector.six.extend = "sector.gate"\npatch.course.append.sectors = "sector.six"'


def saved_with(data, folder, sector, steps):
    """A run with a mod of this data, saved that many steps into a sector."""
    mod = write_files(folder / "big", {"mod.toml": manifest("big"), "data.toml": data})
    app, scene = App(), new_run(load_content([mod]), RunDefinition(), picture=False)
    app.push(scene)
    app.step_once()
    start_sector(scene, sector)
    for _ in range(steps):
        app.step_once()
    write_run(scene, folder / "run.save", "token")
    return folder / "run.save"


@pytest.mark.parametrize(
    ("data", "sector", "steps"), [(BIG_BOSS, 3, 2), (BIG_FIGHT, 3, 2), (SIXTH, 6, 0)]
)
def test_a_fight_with_a_boss_of_a_mod_that_is_gone_waits_for_the_mod(
    start_game, tmp_path, data, sector, steps
):
    before = (file := saved_with(data, tmp_path, sector, steps)).read_bytes()
    player = start_game(title=True)
    player.choose("Continue")
    (notice,) = player[Title].notices
    assert "its boss fight cannot go on" in notice
    assert notice.endswith("big is not installed.")
    assert (player.host.last_run, file.read_bytes()) == (None, before)


@pytest.mark.parametrize(
    ("data", "sector", "bosses", "last"),
    [
        (BIG_FIGHT, 3, 1, False),
        ('patch.sector.drift.set.boss = "boss.warden"', 2, 0, False),
        (SIXTH, 5, 1, True),
    ],
)
def test_a_sector_that_is_yet_to_begin_follows_the_course_without_the_mod(
    stillfire, tmp_path, data, sector, bosses, last
):
    saved = SavedRun.read(saved_with(data, tmp_path, sector, steps=0))
    app, (scene, _) = App(), saved.resume(stillfire, picture=False)
    app.push(scene)
    app.step_once()
    now = scene.world.resource(Sector)
    assert (len(scene.world.gather(Boss)), now.has_boss, now.last) == (bosses, bool(bosses), last)


def test_switching_a_mod_back_on_withdraws_the_notice_that_a_run_needs_it(with_moths, tmp_path):
    write_run(new_run(with_moths, RunDefinition(ship="ship.moth")), tmp_path / "run.save", "token")
    player = Player(without_mod(with_moths, "moth"), tmp_path, title=True)
    player.choose("Continue")
    assert len(player[Title].notices) == 1
    player.choose("Mods", "moth", "Back")
    assert player[Title].notices == []
    player.choose("Continue")
    assert player[Run].ship == "ship.moth"


def test_a_save_and_a_replay_follow_a_mod_that_renames_its_ship(with_moths, tmp_path):
    first = RunDefinition(ship="ship.moth")
    close_window(Player(with_moths, tmp_path, first=first, replay=tmp_path / "a.replay"))
    files = {
        "mod.toml": manifest("moth"),
        "mod.py": "def setup(mod): mod.migration({'ship.moth': 'ship.hawk'})",
        "data.toml": "ship.hawk.extend = 'ship.wasp'",
    }
    later = load_content([write_files(tmp_path / "moth", files)])
    player = Player(later, tmp_path, title=True)
    player.choose("Continue", "Restart", "Yes, restart")
    (replayed,) = playback(load_replay(tmp_path / "a.replay", later), later).scenes
    assert player[Run].ship == replayed.world.resource(Run).ship == "ship.hawk"
    assert (player.profile.notices, player.profile.runs_played) == ([], 1)


def test_a_weapon_that_returns_to_a_full_ship_stows_the_newest_until_a_merge(
    stillfire, with_moths, tmp_path
):
    def equipped(scene, *names):
        for name in names:
            scene.send(Equip(scene.world.catalog(WeaponDef)[name]))
        app = App()
        app.push(scene)
        play_out(app, scene, scene.time.steps + 1, 1 / 60)
        write_run(scene, file, "token")
        return [(weapon.kind.name, weapon.level) for weapon in mounted(scene.world)]

    def resumed(content):
        return SavedRun.read(file).resume(content, picture=False)[0]

    file = tmp_path / "run.save"
    scene = new_run(with_moths, RunDefinition(weapons=()), picture=False)
    kinds = list(scene.world.catalog(WeaponDef))
    legend = next(kind for kind in kinds if kind.merged_from)
    parts = [part.name for part in legend.merged_from for _ in part.levels]
    third, newest, *_ = (k.name for k in kinds if not k.merged_from and k.name not in parts)
    before = equipped(scene, "weapon.wing", *parts, third)
    assert equipped(resumed(stillfire), newest, newest) == [*before[1:], (newest, 2)]
    assert equipped(resumed(with_moths)) == before
    assert equipped(resumed(stillfire)) == [*before[1:], (newest, 2)]
    merged = equipped(resumed(with_moths), legend.name)
    assert merged == [before[0], (legend.name, 1), (third, 1), (newest, 2)]


@pytest.mark.parametrize("device", DEVICES)
def test_a_new_run_is_saved_beside_the_last_and_either_can_be_continued(
    start_game, tmp_path, device
):
    older = close_window(start_game())
    os.utime(tmp_path / "run.save", (1, 1))
    newer = close_window(start_game(first=RunDefinition(seed=9)))
    for turns, digest in enumerate([newer, older]):
        player = start_game(device, title=True)
        player.app.input.move_pointer(404, 244)
        right = {"key": "key:right", "pad": "pad:dpad_right", "mouse": "mouse:left"}[device]
        player.tap(*[right] * turns)
        assert f"{turns + 1} of 2" in player.words()
        player.choose("Continue")
        assert close_window(player) == digest


def test_games_that_are_open_at_once_neither_share_a_file_nor_a_run(start_game, tmp_path):
    first, second = start_game(), start_game(first=RunDefinition(seed=9))
    digests = {close_window(second), close_window(first)}
    titles = [start_game(title=True) for _ in range(3)]
    for player in titles[:2]:
        player.choose("Continue")
    assert "is being played in another window" in titles[1].profile.notices[0]
    titles[1].tap("key:right", "key:enter")
    assert {player.scene.world.digest() for player in titles[:2]} == digests
    titles[0].choose("End run", "Yes, end run")
    titles[2].choose("Continue")
    assert titles[2].profile.notices == ["That run is not saved any more."]


def test_a_save_that_outlives_its_run_is_not_counted_twice(start_game, tmp_path):
    close_window(start_game())
    saved, outcomes = (tmp_path / "run.save").read_bytes(), []
    for wins in False, True, False:
        (tmp_path / "run.save").write_bytes(saved)
        player = start_game(title=True)
        player.choose("Continue")
        player[Sector].last = player[Sector].cleared = wins
        player.choose("End run", "Yes, end run")
        outcomes += [run.results.outcome for run in player.profile.history]
    assert (outcomes, player.profile.runs_played) == (["abandoned", "won", "won"], 1)
