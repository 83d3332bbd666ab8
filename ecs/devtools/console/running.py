"""Parses and runs one line of the console."""

from __future__ import annotations

import shlex

import esper

from ecs.app import App, Scene, Tick
from ecs.app.tick import TickContext
from ecs.devtools.console.commands import look_up
from ecs.devtools.live_edit import announce_edit, fingerprint, is_watched
from ecs.input import Actions
from ecs.time import Clock
from ecs.time.delta_time import NO_TIME
from ecs.world.esper_adapter import EsperContext


def run_line(app: App, line: str) -> str:
    if not (words := _words(line)):
        return ""
    command, scene = look_up(app, words[0])
    arguments, answers = command.arguments(words[1:]), []
    context = TickContext(app, scene, NO_TIME, None, Actions(app.input.pointer))
    former = esper.current_world
    watched = {each: fingerprint(app, each) for each in app.scenes if is_watched(each)}
    try:
        scene.core.schedule.call(
            lambda tick: answers.append(command.function(tick, *arguments)),
            Tick(context, Clock.SIM, f"console {command.name}"),
            f"console command {command.name!r}",
        )
    except Exception as error:
        for notice in _announce_edits(app, watched, command.name):
            error.add_note(notice)
        raise
    finally:
        EsperContext.leave(former)
    lines = [str(answer) for answer in answers if answer is not None]
    return "\n".join([*lines, *_announce_edits(app, watched, command.name)])


def _announce_edits(app: App, before: dict[Scene, object], name: str) -> list[str]:
    changed = [scene for scene in before if fingerprint(app, scene) != before[scene]]
    notices = [announce_edit(scene, f"the console command {name!r}") for scene in changed]
    return list(filter(None, notices))


def _words(line: str) -> list[str]:
    """Only double quotes are special, so an apostrophe, a # or a backslash stays as typed."""
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.quotes, lexer.escape, lexer.commenters = True, '"', "", ""
    try:
        return list(lexer)
    except ValueError:
        raise ValueError('a " is opened and never closed') from None
