"""The course of a run, from launch to results."""
