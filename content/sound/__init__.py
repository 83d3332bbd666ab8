"""Sound effects and music."""

from components.sound import Acoustics, CueDef, Hums, Music, SoundState, TrackDef
from ecs import Scene
from ecs.mods import Mod
from systems.sound.fight import hear_bosses, hear_enemy_fire, hear_harm, hear_weapons
from systems.sound.flight import hear_ship, hear_surroundings, hum
from systems.sound.mixing import keep_listening, set_levels
from systems.sound.music import play_music, play_title_music
from systems.sound.screens import hear_menus, hear_reveal, hear_rewards, hear_run, hear_wheel

from . import fight, flight, scores, screens

_EVERYWHERE = (keep_listening, set_levels, hear_menus)
TITLE_SYSTEMS = (*_EVERYWHERE, play_title_music)
SYSTEMS = {
    "sound": (
        *_EVERYWHERE,
        play_music,
        hear_run,
        hear_rewards,
        hear_reveal,
        hear_wheel,
        hear_ship,
        hear_bosses,
        hear_surroundings,
        hear_harm,
        hear_weapons,
        hear_enemy_fire,
        hum,
    ),
}


def setup(mod: Mod) -> None:
    # Made ready in this order, so the music, which takes longest, is last.
    mod.sound(*screens.sounds(), *fight.sounds(), *flight.sounds(), *scores.sounds())
    mod.definitions("cue", CueDef)
    mod.definitions("track", TrackDef)
    mod.settings("acoustics", Acoustics)
    mod.settings("hums", Hums)
    mod.settings("music", Music)
    mod.on_scene(_start)


def _start(scene: Scene) -> None:
    scene.world.add_resource(SoundState())
