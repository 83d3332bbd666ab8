import time
from threading import Event, Thread

from ecs.kernels import turns


def test_the_thread_runs_only_in_its_turns(monkeypatch):
    def work():
        with sharing.taken():
            while not done.is_set():
                steps.append(None)

    def settled():
        assert sharing._parked.wait(20)
        count = len(steps)
        time.sleep(0.02)
        assert len(steps) == count
        return count

    monkeypatch.setattr(turns, "_PATIENCE", 60)
    sharing, steps, done = turns.Turns(), [], Event()
    (thread := Thread(target=work, daemon=True)).start()
    assert settled() == 0
    while not settled():
        sharing.give(0.005)
    done.set()
    sharing.give(20)
    thread.join(20)
    assert not thread.is_alive()


def test_a_loop_that_waits_for_the_thread_is_not_stuck():
    def work():
        with sharing.taken():
            done.set()

    sharing, done = turns.Turns(), Event()
    Thread(target=work, daemon=True).start()
    assert done.wait(20)
