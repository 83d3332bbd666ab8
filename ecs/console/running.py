"""Running one typed line."""

from __future__ import annotations

import shlex
from typing import TYPE_CHECKING

import esper

from ecs.console.vocabulary import look_up
from ecs.input import Actions
from ecs.meddling import fingerprint, tell_witness
from ecs.schedule import Tick
from ecs.schedule.tick import Moment
from ecs.time import Clock
from ecs.time.timing import NO_TIME
from ecs.world.esper_adapter import EsperContext

if TYPE_CHECKING:
    from ecs.app import App
    from ecs.scene import Scene


def run_line(app: App, line: str) -> str:
    if not (words := _words(line)):
        return ""
    command, scene = look_up(app, words[0])
    arguments, answers = command.arguments(words[1:]), []
    moment = Moment(app, scene, NO_TIME, None, Actions(app.input._pointer))
    context = esper.current_world
    recorded = {each: fingerprint(app, each) for each in app.scenes if each._witness}
    try:
        scene._schedule.call(
            lambda tick: answers.append(command.function(tick, *arguments)),
            Tick(moment, Clock.SIM, f"console {command.name}"),
            f"console command {command.name!r}",
        )
    except Exception as error:
        for notice in _tell_witnesses(app, recorded, command.name):
            error.add_note(notice)
        raise
    finally:
        EsperContext.leave(context)
    said = [str(answer) for answer in answers if answer is not None]
    return "\n".join([*said, *_tell_witnesses(app, recorded, command.name)])


def _tell_witnesses(app: App, before: dict[Scene, object], name: str) -> list[str]:
    changed = [scene for scene in before if fingerprint(app, scene) != before[scene]]
    notices = [tell_witness(scene, f"the console command {name!r}") for scene in changed]
    return list(filter(None, notices))


def _words(line: str) -> list[str]:
    """Only double quotes are special, so an apostrophe, a # or a backslash stays as typed."""
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.quotes, lexer.escape, lexer.commenters = True, '"', "", ""
    try:
        return list(lexer)
    except ValueError:
        raise ValueError('a " is opened and never closed') from None
