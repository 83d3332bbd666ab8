"""`watched_start.py first|switch MODULE [ARGUMENTS]` runs a game, and prints when it shows frames.

It quits at the first frame, or some frames after the switch to kernels.
"""

import runpy
import sys
from time import perf_counter

import pygame

from ecs.kernels import fast_kernels
from ecs.window.pacing import Pacer

FRAMES_AFTER = 300
until, module = sys.argv.pop(1), sys.argv.pop(1)
frames = []


def watched_wait(pacer, background, wait=Pacer.wait):
    """The loop waits once a frame, when it has shown that frame."""
    print("frame", perf_counter(), int("numba" in sys.modules), int(fast_kernels()), flush=True)
    frames.append(fast_kernels())
    if until == "first" or sum(frames) > FRAMES_AFTER:
        pygame.event.post(pygame.Event(pygame.QUIT))
    return wait(pacer, background)


Pacer.wait = watched_wait
runpy.run_module(module, run_name="__main__", alter_sys=True)
