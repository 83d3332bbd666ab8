"""Running one typed line."""

from __future__ import annotations

import shlex
from typing import TYPE_CHECKING

import esper

from ecs.console.vocabulary import look_up
from ecs.input import Actions
from ecs.schedule import Tick
from ecs.schedule.tick import Moment
from ecs.time import Clock
from ecs.time.timing import NO_TIME
from ecs.world.esper_adapter import EsperContext

if TYPE_CHECKING:
    from ecs.app import App


def run_line(app: App, line: str) -> str:
    if not (words := _words(line)):
        return ""
    command, scene = look_up(app, words[0])
    arguments, answers = command.arguments(words[1:]), []
    moment = Moment(app, scene, NO_TIME, None, Actions(app.input._pointer))
    context = esper.current_world
    try:
        scene._schedule.call(
            lambda tick: answers.append(command.function(tick, *arguments)),
            Tick(moment, Clock.SIM, f"console {command.name}"),
            f"console command {command.name!r}",
        )
    finally:
        EsperContext.leave(context)
    return "" if answers[0] is None else str(answers[0])


def _words(line: str) -> list[str]:
    """Only double quotes are special, so an apostrophe, a # or a backslash stays as typed."""
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.quotes, lexer.escape, lexer.commenters = True, '"', "", ""
    try:
        return list(lexer)
    except ValueError:
        raise ValueError('a " is opened and never closed') from None
