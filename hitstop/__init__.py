"""The Stillfire application: its command line, and `Mission`, the handle on one run."""

import _stillfire

_stillfire.claim()

from components.run_definition import Knobs, RunDefinition
from hitstop.definition import DefinitionError
from hitstop.game import load_content
from hitstop.mission import Callbacks, Mission, MissionError

__all__ = [
    "Callbacks",
    "DefinitionError",
    "Knobs",
    "Mission",
    "MissionError",
    "RunDefinition",
    "load_content",
]
