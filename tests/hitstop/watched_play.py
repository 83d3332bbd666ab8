"""The `hitstop` command, which also prints on which thread numba loads and compiles."""

import sys
import threading

from ecs import kernels
from hitstop.cli import main


def tell(what):
    is_main = threading.current_thread() is threading.main_thread()
    print("numba", what, "in play" if is_main else "while loading")


def on_audit(event, arguments):
    if event == "import" and arguments[0] == "numba.core":
        tell("loads")


def watched_warm_up(stop, warm_up=kernels.warm_up):
    from numba.core import event

    class Listener(event.Listener):
        def on_start(self, _):
            tell("compiles")

        def on_end(self, _):
            pass

    event.register("numba:compiler_lock", Listener())  # which reading the cache takes too
    warm_up(stop)


if __name__ == "__main__":
    sys.addaudithook(on_audit)
    kernels.warm_up = watched_warm_up
    main()
