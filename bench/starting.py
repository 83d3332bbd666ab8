"""How long a game takes to show its first frame, and how long its frames are while kernels load.

Each start is a new process with SDL's dummy drivers, timed from the call that starts Python.
"""

import os
import subprocess
import sys
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

from bench.figures import Figures, Gap, beside
from bench.targets import FIRST_START, LATER_START, SWITCHED_OFF, SWITCHED_ON

ROUNDS = 7
_ROOT = Path(__file__).parent.parent
_NO_NUMBA: Figures = dict.fromkeys((FIRST_START, LATER_START), Gap("no numba"))
_WHERE_GAMES_SAVE = "HITSTOP_HOME", "HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"
# The first frames that use kernels count as part of the switch.
_FRAMES_OF_THE_SWITCH = 10


class Frame(NamedTuple):
    seconds: float
    """Since the process was started."""
    has_numba: bool
    uses_kernels: bool


def first_frames(game: list[str], quick: bool) -> Figures:
    """The three kinds of start take turns."""
    if not find_spec("numba"):
        return _NO_NUMBA
    with TemporaryDirectory() as scratch:
        warm, rounds = Path(scratch, "warm"), []
        if not quick:
            _watch("switch", game, warm, warm)
        for turn in range(1 if quick else ROUNDS):
            cold, later, off = (Path(scratch, f"{turn} {kind}") for kind in "abc")
            starts = {
                FIRST_START: _watch("first", game, cold, cold),
                LATER_START: _watch("first", game, later, warm),
                SWITCHED_OFF: _watch("first", game, off, off, numba=False),
            }
            rounds.append({name: frames[0].seconds for name, frames in starts.items()})
    return {name: median(each[name] for each in rounds) for name in rounds[0]}


def longest_frames(quick: bool) -> Figures:
    """From the first frame to the switch, beside the five seconds that follow it."""
    if not find_spec("numba"):
        return _NO_NUMBA
    figures: Figures = {}
    with TemporaryDirectory() as scratch:
        for name in () if quick else (FIRST_START, LATER_START):
            frames = _watch("switch", ["game"], Path(scratch, name), Path(scratch))
            lengths = [later.seconds - frame.seconds for frame, later in pairwise(frames)]
            switch = sum(not frame.uses_kernels for frame in frames) + _FRAMES_OF_THE_SWITCH
            figures |= {
                name: max(lengths[:switch]),
                beside(SWITCHED_ON, name): max(lengths[switch:]),
            }
    return figures


def first_frame(game: list[str], scratch: Path) -> Frame:
    return _watch("first", game, scratch, scratch)[0]


def _watch(until: str, game: list[str], home: Path, cache: Path, numba: bool = True) -> list[Frame]:
    """`game` is a module and its arguments. The starter's module is `game`."""
    environment = os.environ | {
        "HITSTOP_NUMBA": str(int(numba)),
        "NUMBA_CACHE_DIR": str(cache),
        "PYTHONPATH": os.pathsep.join(map(str, (_ROOT, _ROOT / "hitstop/templates/starter"))),
        **dict.fromkeys(("SDL_VIDEODRIVER", "SDL_AUDIODRIVER"), "dummy"),
        **dict.fromkeys(_WHERE_GAMES_SAVE, str(home)),
    }
    command = [sys.executable, "-P", _ROOT / "bench" / "watched_start.py", until, *game]
    began = perf_counter()  # which is one clock for all processes
    output = subprocess.check_output(command, env=environment, text=True, timeout=600)
    rows = (line.split()[1:] for line in output.splitlines() if line.startswith("frame "))
    return [Frame(float(at) - began, loaded == "1", used == "1") for at, loaded, used in rows]
