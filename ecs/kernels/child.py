"""The child process that fills the cache, since compiling in the game's would hold its GIL.

It reads a line of JSON for each job, and answers with a byte once it has tried it.
"""

import json
import os
import subprocess
import sys
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import IO

from ecs import kernels
from ecs._util.processes import python_command, take_stdin
from ecs.kernels import store
from ecs.kernels.bytecode import stored_bytecode
from ecs.kernels.jobs import Job
from ecs.kernels.preparing import mark_prepared, prepare_numba

_NICENESS = 10


class Child:
    """The game's end. Raises `OSError` if no process can start."""

    def __init__(self) -> None:
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
        self._process = subprocess.Popen(
            python_command("ecs.kernels.child"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # the game meets any error again, and raises it
            creationflags=flags,
        )
        if sys.platform != "win32":
            with suppress(OSError):
                priority = os.getpriority(os.PRIO_PROCESS, 0) + _NICENESS
                os.setpriority(os.PRIO_PROCESS, self._process.pid, priority)

    def compile(self, job: Job) -> bool:
        """Wait until the child has tried the job. Returns whether it is still alive."""
        requests, answers = self._process.stdin, self._process.stdout
        assert requests is not None
        assert answers is not None
        try:
            requests.write(json.dumps([kernels.KERNEL_MODULES, *job]).encode() + b"\n")
            requests.flush()
            return bool(answers.read(1))
        except OSError:
            return False

    def kill(self) -> None:
        """Any thread may call this. Kernels that are finished stay in the cache."""
        self._process.kill()

    def close(self) -> None:
        """Kill it, and free its pipes."""
        with suppress(OSError), self._process:
            self.kill()


def _serve() -> None:
    # Nothing that a module prints or reads may touch the pipes.
    requests, answers, nothing = take_stdin(), os.dup(1), os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 1)
    lines: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=(requests, lines), daemon=True).start()
    store.write("writable", b"")  # or else the work would be for nothing
    with stored_bytecode():
        prepare_numba()
        while True:
            kernels.KERNEL_MODULES[:], *job = json.loads(lines.get())
            with suppress(Exception):
                Job(*job).run()
                mark_prepared()
            os.write(answers, b".")


def _listen(requests: IO[bytes], lines: SimpleQueue[bytes]) -> None:
    """The pipe closes however the game ends, and this process ends with it."""
    for line in requests:
        lines.put(line)
    os._exit(0)


if __name__ == "__main__":
    _serve()
