"""Benchmarks: `pytest bench` times them, and `pytest bench --benchmark-disable` only checks them.

Garbage collection is on for every contender. The game's step collects when its own loop does,
through `Collector`, and that time is counted.
"""
