"""A kernel module to get ready, as the game and its child process both name it."""

from importlib import import_module
from typing import NamedTuple

from ecs.kernels.generated import GeneratedModule


class Job(NamedTuple):
    """One of `KERNEL_MODULES`, or with its `source`, a generated one."""

    name: str
    source: str | None = None

    def run(self) -> None:
        """Import the module, which compiles its kernels or takes them from the cache."""
        if self.source is None:
            import_module(self.name)
        else:
            GeneratedModule(self.source).compile()
