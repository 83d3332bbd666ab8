"""Runs a function of components once for each entity, as a Python loop or as a kernel."""
