"""Measures one scan at every density. Its null draws are shared by the metrics, then dropped."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np

from arcuate import (
    ArcuateError,
    Metric,
    Network,
    NullModel,
    Scan,
    Streams,
    Transform,
    collecting_notes,
)
from arcuate_plugins.forms import components


@dataclass(frozen=True)
class Part:
    """One cached quantity: a metric, its mean over null draws or, without one, a description."""

    cut: Transform | None
    metric: Metric | None = None
    null: NullModel | None = None
    draws: int = 0

    def __str__(self) -> str:
        return " on ".join(str(plugin) for plugin in (self.metric, self.null) if plugin)


def measure_scan(rng: Streams, scan: Scan, parts: Sequence[Part]) -> list[Any]:
    """For each part, its value with the notes made on the way, or the error in its place."""
    whole = scan.load()
    found: list[Any] = []
    for cut, same_cut in groupby(parts, lambda part: part.cut):
        with collecting_notes() as cut_notes:
            network = cut(whole, seed=rng(scan.id, cut)) if cut else whole
        for null, group in groupby(same_cut, lambda part: part.null):
            wanted = list(group)
            if null:
                found += _null_moments(network, null, wanted, scan, rng)
            else:
                found += [_observed(network, part, scan, rng, list(cut_notes)) for part in wanted]
    return found


def _observed(network: Network, part: Part, scan: Scan, rng: Streams, cut_notes: list[str]) -> Any:
    if (metric := part.metric) is None:
        pairs = len(network) * (len(network) - 1) // 2
        sizes = np.bincount(components(network))
        unreachable = 1 - int(sizes @ (sizes - 1)) / (2 * pairs) if pairs else np.nan
        return (len(network), network.n_edges, pairs, unreachable), cut_notes
    with collecting_notes() as notes:
        try:
            seed = rng(scan.id, part.cut, metric) if metric.wants("rng") else 0
            value = metric(network, seed=seed, participant=scan.participant)
        except ArcuateError as error:
            return error
    if metric.level == "edge":
        sources, targets = np.nonzero(np.triu((network.matrix != 0) | (value != 0), 1))
        value = sources.astype(np.int16), targets.astype(np.int16), value[sources, targets]
    return value, list(notes)


def _null_moments(
    network: Network, null: NullModel, parts: list[Part], scan: Scan, rng: Streams
) -> list[Any]:
    cut, metrics = parts[0].cut, [part.metric for part in parts if part.metric]
    # Each metric has its own stream, so that adding one changes no other's values.
    stream, seeds = rng(scan.id, cut, null), [rng(scan.id, cut, null, m) for m in metrics]
    values: list[Any] = [[] for _ in metrics]
    notes: dict[str, None] = {}
    for _ in range(parts[0].draws):
        try:
            with collecting_notes() as drawing:
                drawn = null(network, seed=stream)
        except ArcuateError as error:
            return [error] * len(parts)
        notes |= drawing
        with collecting_notes():  # What a metric says of a random network is no news of the scan.
            for i, metric in enumerate(metrics):
                if isinstance(values[i], list):
                    try:
                        values[i].append(metric(drawn, seed=seeds[i], participant=scan.participant))
                    except ArcuateError as error:
                        values[i] = error
    return [(_moments(v), list(notes)) if isinstance(v, list) else v for v in values]


def _moments(draws: list[Any]) -> tuple[Any, Any]:
    """Mean and standard deviation over the draws in which a value is defined."""
    if np.ndim(draws[0]):
        longest = max(map(len, draws))
        draws = [d if len(d) == longest else padded(d, longest) for d in draws]
    values = np.array(draws)
    count = np.count_nonzero(~np.isnan(values), axis=0)
    with np.errstate(divide="ignore", invalid="ignore"):
        mean = np.nansum(values, axis=0) / count
        return mean, np.sqrt(np.nansum((values - mean) ** 2, axis=0) / np.maximum(count - 1, 0))


def padded(values: Any, length: int) -> Any:
    """Cut to this length, or filled up to it with NaN."""
    return np.concatenate([values[:length], np.full(max(length - len(values), 0), np.nan)])
