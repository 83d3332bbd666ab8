"""Which prompt is up, and when its lesson counts as learnt."""

from components.happenings import Happening
from components.settings import Settings
from components.tutorial import Learnt, LessonDef, Prompt, TutorialLook
from ecs import NO_ENTITY, Clock, Image, Phase, Sprite, Tick, World, system
from systems.tutorial.triggers import moments, visible_example


def tutorial_is_on(tick: Tick) -> bool:
    settings = tick.world.try_resource(Settings)
    return tick.world.try_resource(Learnt) is not None and (settings is None or settings.tutorial)


@system(clock=Clock.SIM, phase=Phase.UPDATE, run_if=tutorial_is_on)
def teach(tick: Tick) -> None:
    """On sim time, so that no prompt runs out unseen behind a screen or a card's show."""
    world, prompt = tick.world, tick.world.resource(Prompt)
    look = world.resource(TutorialLook)
    if now := moments(tick):
        due = [lesson for lesson in _unlearnt(world) if lesson.moment in now]
        prompt.waiting += [each for each in due if each not in (prompt.lesson, *prompt.waiting)]
    if prompt.lesson:
        _age(tick, prompt, prompt.lesson, look)
    elif prompt.waiting:
        _show(world, prompt, prompt.waiting.pop(0))
    elif prompt.glance_in > 0:
        prompt.glance_in -= tick.dt
    else:
        prompt.glance_in = look.glance_time
        for lesson in _unlearnt(world):
            if (about := visible_example(tick, lesson)) is not None:
                _show(world, prompt, lesson, about)
                break


def _unlearnt(world: World) -> list[LessonDef]:
    learnt = world.resource(Learnt).lessons
    return [lesson for lesson in world.catalog(LessonDef) if lesson.name not in learnt]


def _show(world: World, prompt: Prompt, lesson: LessonDef, about: int = NO_ENTITY) -> None:
    prompt.lesson, prompt.about, prompt.age = lesson, about, 0.0
    prompt.icon = lesson.icon or (_picture(world, about) if about != NO_ENTITY else None)


def _picture(world: World, entity: int) -> Image | None:
    if (happening := world.try_get(entity, Happening)) and happening.kind:
        return happening.kind.icon
    return sprite.image if (sprite := world.try_get(entity, Sprite)) else None


def _age(tick: Tick, prompt: Prompt, lesson: LessonDef, look: TutorialLook) -> None:
    prompt.age += tick.dt
    if prompt.age < min(look.read_time, look.show_time):
        return
    tick.world.resource(Learnt).lessons.add(lesson.name)
    if prompt.waiting:
        prompt.age = max(prompt.age, look.show_time - look.fade_time)
    if prompt.age >= look.show_time:
        prompt.lesson, prompt.glance_in = None, look.rest_time
