import json

import numpy as np
import pytest

from components.bosses import Boss
from components.combat import Damage, Health
from components.sectors import Sector
from components.settings import Settings
from components.terrain import InPuddle
from ecs.sound import record
from systems.bosses.fight import start_fights
from tests.systems.menus.player import Player


def playing(listener):
    return [name for name, volume in listener.music()[0].items() if volume]


def test_layers_come_in_as_the_sector_goes_on(listener):
    assert playing(listener) == ["verge_bed"]
    listener.world.resource(Sector).elapsed = listener.world.resource(Sector).duration / 2
    assert playing(listener) == ["verge_bed", "verge_beat", "verge_lead"]


def test_a_boss_fight_from_the_intro_to_the_defeat(listener):
    listener.scene.add_system(start_fights)
    sector = listener.world.resource(Sector)
    sector.number, sector.elapsed = 2, sector.duration
    for _ in range(300):
        if "boss_intro" in listener.names():
            break
        if listener.mission.cards:
            listener.mission.select(0)
    else:
        pytest.fail("the boss was not announced")
    assert playing(listener) == ["warden_bed", "warden_beat"]
    assert any("boss_attack" in listener.names() for _ in range(400))
    boss = listener.world.gather(Boss).entities.copy()
    listener.world.get(int(boss[0]), Health).hull *= 0.3
    assert "boss_phase" in listener.names(5)
    assert "warden_lead" in playing(listener)
    listener.scene.send(Damage(boss, 1e9))
    assert "boss_defeat" in listener.names(30)


def test_a_puddle_bends_the_music_by_its_depth(listener):
    assert listener.music()[1] == 1
    listener.world.add_resource(InPuddle(1.0))
    listener.scene.time.freeze_for(9)
    bends = [12 * np.log2(listener.music()[1]) for _ in range(50)]
    assert (min(bends), max(bends)) == pytest.approx((-2.7, -1.3), abs=0.02)


def test_a_pause_muffles_the_music_and_does_not_stop_it(listener):
    listener.mission.pause()
    assert (listener.muffled(), playing(listener)) == ({"music", "world"}, ["verge_bed"])


def test_the_title_has_its_own_music_and_the_run_behind_it_is_silent(stillfire, tmp_path):
    player = Player(stillfire, tmp_path, title=True)
    assert [layers[0].name for layers in player.app.playlist.loops] == ["title_bed"]
    player.tap("key:down")
    assert [play.sound.name for play in player.app.playlist.plays] == ["menu_move"]


def test_the_volumes_stop_at_their_ends_and_are_saved(stillfire, tmp_path):
    (tmp_path / "profile.json").write_text(json.dumps({"settings": {"effects_volume": 0.05}}))
    player = Player(stillfire, tmp_path)
    player.pause()
    player.choose("Settings", "Music")
    player.tap(*["key:right"] * 3)
    assert {"100%", "5%"} <= set(player.words())
    player.tap(*["key:left"] * 12, "key:down", "key:left", "key:left")
    assert Player(stillfire, tmp_path)[Settings] == Settings(music_volume=0, effects_volume=0)
    assert player.app.playlist.loops
    assert not record(player.app, 0.1).any()
