"""Hashes an object graph in linear time, with no regard to addresses or to the order of sets."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(slots=True)
class Vertex:
    """An object: the hash of its own values, and the objects that it holds, by their places."""

    own: bytes
    children: list[int]
    ordered: bool


def graph_hash(vertices: list[Vertex]) -> bytes:
    """Of the first vertex, which leads to all the others."""
    finished = _acyclic_hashes(vertices)
    if 0 in finished:
        return finished[0]
    # What reaches a cycle has no hash of its own, and is known by the shortest paths to it.
    colours = [_joined(vertex, finished) for vertex in vertices]
    labels, frontier = {0: colours[0]}, [0]
    while frontier:
        paths = defaultdict(list)
        for index in frontier:
            vertex = vertices[index]
            for place, child in enumerate(vertex.children):
                if child not in finished and child not in labels:
                    paths[child].append(labels[index] + (place * vertex.ordered).to_bytes(8))
        labels |= {child: _hash([colours[child], *sorted(each)]) for child, each in paths.items()}
        frontier = list(paths)
    known = finished | labels
    return _hash(sorted(label + _joined(vertices[i], known) for i, label in labels.items()))


def _acyclic_hashes(vertices: list[Vertex]) -> dict[int, bytes]:
    """From the leaves up, so two equal objects count the same as one that is shared."""
    holders = defaultdict(list)
    for index, vertex in enumerate(vertices):
        for child in vertex.children:
            holders[child].append(index)
    waiting = [len(vertex.children) for vertex in vertices]
    ready = [index for index, count in enumerate(waiting) if not count]
    finished: dict[int, bytes] = {}
    for index in ready:
        finished[index] = _joined(vertices[index], finished)
        for holder in holders[index]:
            waiting[holder] -= 1
            if not waiting[holder]:
                ready.append(holder)
    return finished


def _joined(vertex: Vertex, known: dict[int, bytes]) -> bytes:
    children = [known.get(child, bytes(16)) for child in vertex.children]
    return _hash([vertex.own, *(children if vertex.ordered else sorted(children))])


def _hash(parts: Iterable[bytes]) -> bytes:
    return hashlib.blake2b(b"".join(parts), digest_size=16).digest()
