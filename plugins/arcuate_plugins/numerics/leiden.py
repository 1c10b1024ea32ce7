"""The Leiden algorithm (Traag, Waltman and van Eck, 2019), for any `PairQuality`.

Moving, refinement and aggregation are separate steps that know nothing of modularity.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arcuate_plugins.numerics.array_types import Floats, Indices
from arcuate_plugins.numerics.compiled import compiled
from arcuate_plugins.numerics.partition_quality import PairQuality

State = NDArray[np.uint64]

ITERATIONS = 2
# Relative to a node's own terms. Rounding error must not pass for a gain, or moving never ends.
TOLERANCE = 1e-11

# Steps allocate nothing and only compiled code calls them. Doing without reference counts and
# Python wrappers makes them quicker both to compile and to call.
_step = compiled(_nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True)


class Graph(NamedTuple):
    """A `PairQuality` as adjacency lists: node v has the entries `starts[v]` to `starts[v + 1]`."""

    starts: Indices
    neighbours: Indices
    weights: Floats
    repulsion: Floats
    attraction: Floats


class Scratch(NamedTuple):
    """Working space, with an entry per node or module. `links` and `seen` are 0 between uses."""

    links: Floats
    repulsion: Floats
    attraction: Floats
    seen: Indices
    met: Indices
    sizes: Indices
    order: Indices
    pending: Indices
    spare: Indices


class Leiden:
    """An optimiser of one quality function."""

    def __init__(self, quality: PairQuality, rng: np.random.Generator) -> None:
        sources, targets, weights = quality.edges
        self._nodes = n = len(quality.repulsion)
        self._graph = _blank_graph(n, 2 * len(weights))._replace(
            repulsion=quality.repulsion, attraction=quality.attraction
        )
        _list_edges(sources.astype(np.uint32), targets.astype(np.uint32), weights, self._graph)
        self._coarse = _blank_graph(n, 2 * len(weights)), _blank_graph(n, 2 * len(weights))
        self._scratch = Scratch(*np.zeros((3, n + 1)), *np.zeros((6, n + 1), np.uint32))
        self._levels = tuple(np.zeros((3, n), np.uint32))
        self._state = np.array([rng.bit_generator.random_raw()], np.uint64)
        self._attracts = bool(quality.attraction.any())

    def improve(self, labels: Indices) -> float:
        """Run one iteration on labels below the number of nodes, in place, and give the gain."""
        return _iterate(
            self._graph,
            *self._coarse,
            labels,
            *self._levels,
            self._scratch,
            self._state,
            self._attracts,
        )

    def best_of(self, restarts: int) -> NDArray[np.intp]:
        """The labels of the best of several runs, numbered from 0 in order of appearance."""
        best, highest = np.arange(self._nodes, dtype=np.uint32), 0.0
        for _ in range(restarts):
            labels = np.arange(self._nodes, dtype=np.uint32)
            gain = sum(self.improve(labels) for _ in range(ITERATIONS))
            if gain > highest:
                best, highest = labels, gain
        # Further iterations pay most on the winner. The cap keeps them a fraction of the work.
        for _ in range(restarts):
            if not self.improve(best):
                break
        return best.astype(np.intp)


def _blank_graph(nodes: int, entries: int) -> Graph:
    starts, neighbours = np.zeros(nodes + 2, np.uint32), np.empty(entries, np.uint32)
    return Graph(starts, neighbours, np.empty(entries), np.empty(nodes), np.empty(nodes))


@compiled(_nrt=False)
def _list_edges(sources: Indices, targets: Indices, weights: Floats, graph: Graph) -> None:
    # Counts go two places ahead, so that filling leaves each node's start in its own place.
    starts = graph.starts
    for e in range(len(weights)):
        starts[sources[e] + 2] += 1
        starts[targets[e] + 2] += 1
    for v in range(2, len(starts)):
        starts[v] += starts[v - 1]
    for e in range(len(weights)):
        for v, u in (sources[e], targets[e]), (targets[e], sources[e]):
            at = starts[v + 1]
            graph.neighbours[at], graph.weights[at] = u, weights[e]
            starts[v + 1] += 1


@compiled(_nrt=False)
def _iterate(
    graph: Graph,
    coarse: Graph,
    other: Graph,
    labels: Indices,
    modules: Indices,
    parts: Indices,
    homes: Indices,
    scratch: Scratch,
    state: State,
    attracts: bool,
) -> float:
    """`modules` and `parts` label the current level's nodes; `homes` maps the first level to it."""
    n, gain = len(labels), 0.0
    for v in range(n):
        modules[v], homes[v] = labels[v], v
    while True:
        _shuffle(scratch.order, n, state)
        gain += _move(graph, n, modules, scratch, attracts)
        if _renumber(modules, n, scratch) == n:
            break
        _shuffle(scratch.order, n, state)
        if not _refine(graph, n, modules, parts, scratch):
            for v in range(n):
                parts[v] = modules[v]
        count = _renumber(parts, n, scratch)
        _aggregate(graph, n, parts, count, coarse, scratch)
        for v in range(n):  # Safe in place, as parts[v] <= v.
            modules[parts[v]] = modules[v]
        for v in range(len(homes)):
            homes[v] = parts[homes[v]]
        graph, coarse, other, n = coarse, other, coarse, count
    for v in range(len(labels)):
        labels[v] = modules[homes[v]]
    return 2 * gain


@_step
def _move(graph: Graph, n: int, modules: Indices, scratch: Scratch, attracts: bool) -> float:
    """Move nodes to their best modules, revisiting only those whose neighbours have moved."""
    sizes, pending, spare = scratch.sizes, scratch.pending, scratch.spare
    for c in range(n):
        sizes[c], scratch.repulsion[c], scratch.attraction[c], pending[c] = 0, 0.0, 0.0, 1
    for v in range(n):
        _join(graph, np.uint32(v), modules[v], scratch)
    empty = 0
    for c in range(n):
        spare[empty] = c
        empty += sizes[c] == 0
    gain, moved = 0.0, True
    while moved:
        moved = False
        for turn in range(n):
            v = scratch.order[turn]
            if not pending[v]:
                continue
            pending[v], own = 0, modules[v]
            count = _gather(graph, v, modules, scratch, np.int64(0))
            if attracts:  # Attraction can make a module worth joining without any edge to it.
                for c in range(n):
                    if sizes[c] and not scratch.seen[c]:
                        scratch.met[count] = c
                        count += 1
            _leave(graph, v, own, scratch)
            stay = _worth(graph, v, own, scratch)
            scale = abs(scratch.links[own]) + graph.repulsion[v] + graph.attraction[v]
            best, most = own, stay + TOLERANCE * scale
            if most < 0 and sizes[own]:
                best, most = spare[empty - 1], 0.0
            for k in range(count):
                module = scratch.met[k]
                worth = _worth(graph, v, module, scratch)
                scratch.links[module], scratch.seen[module] = 0.0, 0
                if worth > most:
                    best, most = module, worth
            if best != own:
                empty -= sizes[best] == 0
                spare[empty] = own
                empty += sizes[own] == 0
                modules[v], gain, moved = best, gain + most - stay, True
                for e in range(graph.starts[v], graph.starts[v + 1]):
                    u = graph.neighbours[e]
                    pending[u] |= (modules[u] != best) | attracts
            _join(graph, v, best, scratch)
    return gain


@_step
def _refine(graph: Graph, n: int, modules: Indices, parts: Indices, scratch: Scratch) -> bool:
    """Grow connected parts inside each module, from single nodes. False if none grew.

    A node takes its best part, where the paper draws among the good ones; the order of the nodes
    supplies the chance. A part is named after its first node, which never leaves it.
    """
    for c in range(n):
        parts[c], scratch.sizes[c] = c, 1
        scratch.repulsion[c], scratch.attraction[c] = graph.repulsion[c], graph.attraction[c]
    grew = False
    for turn in range(n):
        v = scratch.order[turn]
        if scratch.sizes[v] > 1:
            continue
        best, most = v, 0.0
        for k in range(_gather(graph, v, parts, scratch, np.int64(0))):
            part = scratch.met[k]
            worth = _worth(graph, v, part, scratch) * (modules[part] == modules[v])
            scratch.links[part], scratch.seen[part] = 0.0, 0
            if worth > most:
                best, most = part, worth
        if best != v:
            parts[v], grew = best, True
            _join(graph, v, best, scratch)
    return grew


@_step
def _aggregate(
    graph: Graph, n: int, parts: Indices, count: int, coarse: Graph, scratch: Scratch
) -> None:
    """Write the graph of the parts to `coarse`. Loops are dropped, as no move changes them."""
    first, following = scratch.spare, scratch.pending
    for c in range(count):
        first[c], coarse.repulsion[c], coarse.attraction[c] = n, 0.0, 0.0
    for node in range(n):
        following[node], first[parts[node]] = first[parts[node]], node
    filled = 0
    for c in range(count):
        v, met = first[c], np.int64(0)
        while v < n:
            met = _gather(graph, v, parts, scratch, met)
            coarse.repulsion[c] += graph.repulsion[v]
            coarse.attraction[c] += graph.attraction[v]
            v = following[v]
        for k in range(met):
            part = scratch.met[k]
            if part != c:
                coarse.neighbours[filled], coarse.weights[filled] = part, scratch.links[part]
                filled += 1
            scratch.links[part], scratch.seen[part] = 0.0, 0
        coarse.starts[c + 1] = filled


@_step
def _gather(graph: Graph, v: int, labels: Indices, scratch: Scratch, count: int) -> int:
    """Add v's weights to `links` by label, list new labels in `met`, and give its new length."""
    for e in range(np.uint64(graph.starts[v]), np.uint64(graph.starts[v + 1])):
        label = labels[graph.neighbours[e]]
        scratch.links[label] += graph.weights[e]
        # No branch: whether a label is new cannot be predicted.
        scratch.met[np.uint64(count)] = label
        count += 1 - scratch.seen[label]
        scratch.seen[label] = 1
    return count


@_step
def _worth(graph: Graph, v: int, module: int, scratch: Scratch) -> float:
    """Half of what v, standing alone, would add to the quality by joining the module."""
    repelled = graph.repulsion[v] * scratch.repulsion[module]
    return scratch.links[module] - repelled + graph.attraction[v] * scratch.attraction[module]


@_step
def _join(graph: Graph, v: int, module: int, scratch: Scratch) -> None:
    scratch.sizes[module] += 1
    scratch.repulsion[module] += graph.repulsion[v]
    scratch.attraction[module] += graph.attraction[v]


@_step
def _leave(graph: Graph, v: int, module: int, scratch: Scratch) -> None:
    scratch.sizes[module] -= 1
    scratch.repulsion[module] -= graph.repulsion[v]
    scratch.attraction[module] -= graph.attraction[v]


@_step
def _renumber(labels: Indices, n: int, scratch: Scratch) -> int:
    """Number the labels from 0 in order of appearance, and count them."""
    numbers, count = scratch.spare, 0
    for c in range(n):
        numbers[c] = n
    for v in range(n):
        if numbers[labels[v]] == n:
            numbers[labels[v]] = count
            count += 1
        labels[v] = numbers[labels[v]]
    return count


@_step
def _shuffle(order: Indices, n: int, state: State) -> None:
    """Fill `order` with 0 to n - 1 at random, by the high bits of Knuth's 64-bit generator."""
    for i in range(n):
        state[0] = state[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
        j = (state[0] >> np.uint64(32)) * np.uint64(i + 1) >> np.uint64(32)
        order[i] = order[j]
        order[j] = i
