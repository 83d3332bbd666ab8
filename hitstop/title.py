"""The two scenes of the title screen: its menu, and the run that plays itself behind it."""

from components.attract import AttractMode
from components.menus import Menus, Title
from components.run_definition import RunDefinition
from components.settings import Settings
from components.sound import SoundState
from content import hud, menus, rewards, run, sound, wheel
from ecs import Phase, Scene
from ecs.mods import Content, leave_out
from hitstop.game import new_run
from hitstop.profile import Profile
from systems.happenings.placement import survey_sites
from systems.menus.title import draw_title, run_title

# The run behind the title takes no input, opens no screens, and has no readouts or sound.
_SILENT_STAGES = ("pause", "menus", "rewards", "course", "sound")
_UNSEEN_SUBJECTS = (hud, menus, rewards, run, wheel)


def title_scene(content: Content, profile: Profile, choice: RunDefinition) -> Scene:
    """A ship or planet that `choice` leaves open is the one last chosen, or else flown."""
    scene, history, (ship, planet) = Scene(), profile.history, profile.choice
    content.supply(scene)
    title = Title(
        ship=choice.ship or ship or (history[-1].ship if history else None),
        planet=choice.planet or planet or (history[-1].planet if history else None),
        challenge=choice.challenge,
        challenge_unlocked=profile.challenge_unlocked,
        runs_played=profile.runs_played,
        history=history,
        notices=profile.notices,
        content=content,
    )
    scene.world.add_resource(title)
    scene.world.add_resource(Menus())
    scene.world.add_resource(SoundState())
    for each in (run_title, *sound.TITLE_SYSTEMS, draw_title):
        scene.add_system(each)
    return scene


def attract_scene(content: Content, definition: RunDefinition) -> Scene:
    scene = new_run(content, definition, autopilot=True, god=True, attract=True)
    scene.world.add_resource(Settings(shake=False, flashes=False, damage_numbers=False))
    drawings = (each for subject in _UNSEEN_SUBJECTS for each in subject.SYSTEMS.get("draw", ()))
    # The captions of the sites would run into the title's own text.
    leave_out(scene, *_SILENT_STAGES, *drawings, survey_sites)
    leave_out(scene, *_drawings_of_mods(scene, content))
    return scene


def _drawings_of_mods(scene: Scene, content: Content) -> list[str]:
    """Any of them may be a HUD, which would cover the title."""
    added, shown = {mod.id for mod in content.mods[1:]}, scene.world.resource(AttractMode).shows
    drawings = (
        each for each in scene.schedule if each.phase is Phase.RENDER or each.stage == "draw"
    )
    return [each.name for each in drawings if each.mod in added and each.name not in shown]
