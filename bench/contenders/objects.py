"""The components of the libraries that keep a Python object for each."""

from dataclasses import dataclass

from bench.contenders import ARCHETYPES


@dataclass(slots=True)
class Place:
    x: float
    y: float


@dataclass(slots=True)
class Speed:
    x: float
    y: float


@dataclass(slots=True)
class Heat:
    degrees: float


TAGS = [type(f"Tag{number}", (), {"__slots__": ()}) for number in range(ARCHETYPES)]
