"""Benchmarks. `python -m bench` runs and publishes them; the manual has the method.

`workloads` lists them and `targets` says what we aim for. Most are a `Contest`, whose contenders
take turns in separate processes. The `test_*.py` files are pytest-benchmark's, and also run alone.
"""
