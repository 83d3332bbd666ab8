"""EnTT, a C++ library, as the native limit. Python makes one call for each piece of work."""

import ctypes
import shutil
import subprocess
import weakref
from ctypes import c_double, c_size_t, c_void_p
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from bench.contenders import ARCHETYPES, DT, Contender
from bench.figures import UnavailableError

# A fused multiply-add rounds once, so its results would differ from everyone else's.
FLAGS = "-std=c++20", "-O3", "-march=native", "-ffp-contract=off", "-DNDEBUG", "-shared", "-fPIC"


class Movers(Contender):
    real: Any = np.float32

    def __init__(self) -> None:
        self.entt = _compile("float" if self.real is np.float32 else "double")
        self.world = c_void_p(self.entt.create())
        weakref.finalize(self, self.entt.destroy, self.world)

    def native_movers(self, movers: np.ndarray) -> list[np.ndarray]:
        return [np.ascontiguousarray(pair.T, self.real) for pair in (movers[:2], movers[2:])]

    def spawn(self, movers: list[np.ndarray]) -> np.ndarray:
        places, speeds = movers
        ids = np.empty(len(places), np.uint32)
        self.entt.spawn(self.world, *_span(ids), places.ctypes, speeds.ctypes)
        return ids

    def despawn(self, ids: Any) -> None:
        self.entt.despawn(self.world, *_span(ids))

    def move(self) -> None:
        self.entt.move(self.world, c_double(DT))

    def nudge(self, ids: Any) -> None:
        self.entt.nudge(self.world, *_span(ids))

    def add_heat(self, ids: Any) -> None:
        self.entt.add_heat(self.world, *_span(ids))

    def remove_heat(self, ids: Any) -> None:
        self.entt.remove_heat(self.world, *_span(ids))

    def spawn_archetypes(self, each: int) -> None:
        for number in range(ARCHETYPES):
            self.entt.spawn_archetype(self.world, number, c_size_t(each))

    def warm(self) -> None:
        self.entt.warm(self.world)

    def movers(self) -> np.ndarray:
        return self._read(self.entt.movers)

    def heats(self) -> np.ndarray:
        return self._read(self.entt.heats)

    def _read(self, fill: Any) -> np.ndarray:
        numbers = np.empty(fill(self.world, None), self.real)
        fill(self.world, numbers.ctypes)
        return numbers


class In64Bits(Movers):
    real = np.float64


def _span(ids: Any) -> tuple[Any, c_size_t]:
    return np.asarray(ids, np.uint32).ctypes, c_size_t(len(ids))


@cache
def _compile(real: str) -> ctypes.CDLL:
    if not (compiler := shutil.which("c++")):
        raise UnavailableError("no C++ compiler")
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        source, library = Path(__file__).with_suffix(".cpp"), Path(folder, "entt.so")
        command = [compiler, *FLAGS, f"-DREAL={real}", source, "-o", library]
        if (done := subprocess.run(command, capture_output=True, text=True)).returncode:
            if "entt/entity/registry.hpp" in done.stderr.partition("fatal error")[2]:
                raise UnavailableError("no EnTT")
            raise RuntimeError(done.stderr)
        entt = ctypes.CDLL(str(library))
    entt.create.restype = c_void_p
    return entt
