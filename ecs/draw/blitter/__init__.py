"""The software back end's arithmetic. It loads no pygame, so a run with no picture can warm up."""
