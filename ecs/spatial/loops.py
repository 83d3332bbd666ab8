"""Runs a loop that is written once, in plain Python, as its kernel or as it is."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

import numpy as np

from ecs.kernels.switch import use_kernels


def run(loop: Callable[..., None], kernels: str, *arguments: object) -> None:
    """The module called `kernels` has the compiled `loop`, under the same name."""
    if use_kernels():
        getattr(import_module(kernels), loop.__name__)(*arguments)
    else:
        loop(*map(_quick_to_index, arguments))


def _quick_to_index(argument: Any) -> Any:
    return argument.data if isinstance(argument, np.ndarray) else argument
