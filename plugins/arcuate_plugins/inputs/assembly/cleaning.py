"""Censoring volumes and regressing confounds out of signals."""

from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from arcuate import ArcuateError, Floats, located, note, suggest
from arcuate_plugins.files.grid import parse_grid
from arcuate_plugins.files.text import read_text

MIN_VOLUMES = 3


@dataclass(frozen=True)
class Cleaning:
    """One scan's files and settings."""

    confounds: Path | None = None
    regress: tuple[str, ...] | None = None
    censor_above: tuple[tuple[str, float], ...] = ()
    censor: Path | None = None
    keep: Path | None = None

    def __call__(self, series: Floats) -> Floats:
        kept = ~np.isnan(series).all(axis=1)
        if not kept.any():
            return series  # Every parcel is missing, which is for `missing` to settle.
        if not kept.all():
            note("Volumes without any value were left out.")
        for path, meaning in (self.censor, False), (self.keep, True):
            if path:
                kept &= _flags(path, len(series)) == meaning
        design = None
        if self.confounds:
            header, values = _per_volume(self.confounds, len(series))
            for name, limit in self.censor_above:
                kept &= ~(values[:, _columns(header, (name,))] > limit).any(axis=1)
            if self.regress is None:
                _require_chosen(self.confounds, header)
            chosen = slice(None) if self.regress is None else _columns(header, self.regress)
            design = values[kept][:, chosen]
        fitted = 0 if design is None else design.shape[1]
        if kept.sum() - fitted < MIN_VOLUMES:
            cause = (
                f"{kept.sum()} of {len(series)} remain, and {fitted} confounds are regressed out."
            )
            fix = "leave this scan out, censor less, or name fewer columns under `regress`."
            raise ArcuateError("there are too few volumes.", cause, fix)
        series = series if kept.all() else series[kept]
        return _residuals(series, design) if design is not None and fitted else series


def _require_chosen(path: Path, header: list[str]) -> None:
    """A table with DVARS is a pipeline's catalogue. Regressing all of it out removes the signal."""
    if any("dvars" in name.lower() for name in header):
        raise ArcuateError(
            f"{path}: it is unclear which of its {len(header)} columns to regress out.",
            "like fMRIPrep's, it holds measures of quality and rival sets of confounds.",
            'name them, as in `regress: ["trans_*", "rot_*", csf, white_matter]`; '
            '`[]` means none, and `"*"` all.',
        )


def _residuals(series: Floats, confounds: Floats) -> Floats:
    # A derivative has no value at the first volume; it gets the column's mean.
    known = np.isfinite(confounds)
    means = np.where(known, confounds, 0).sum(axis=0) / np.maximum(known.sum(axis=0), 1)
    design = np.where(known, confounds - means, 0)
    design /= np.maximum(np.linalg.norm(design, axis=0), 1e-300)
    design = np.c_[np.full(len(design), len(design) ** -0.5), design]
    residuals = series - design @ (np.linalg.pinv(design, rcond=1e-10) @ series)
    # What is left of a flat signal is rounding, which must not pass for a signal.
    residuals[:, np.abs(residuals).max(axis=0) <= 1e-11 * np.abs(series).max(axis=0)] = 0
    return residuals


def _per_volume(path: Path, volumes: int) -> tuple[list[str], Floats]:
    with located(path):
        grid = parse_grid(read_text(path))
    values = grid.values[~grid.blank][:, : max(grid.filled, len(grid.header or ()))]
    values = values.T if values.shape == (1, volumes) else values
    if len(values) != volumes:
        cause = f"it has {len(values)} rows, and the scan has {volumes} volumes."
        fix = "give a row per volume; the scan may have been censored already."
        raise ArcuateError(f"{path}: the file does not fit its scan.", cause, fix)
    header = (grid.header or [])[-values.shape[1] :]
    return header or [str(at + 1) for at in range(values.shape[1])], values


def _flags(path: Path, volumes: int) -> NDArray[np.bool_]:
    _, values = _per_volume(path, volumes)
    if not np.isin(values, (0, 1)).all():
        fix = "to censor by a measure of motion, use `confounds` and `censor_above`."
        raise ArcuateError(f"{path}: this is no mask.", "it holds more than 0 and 1.", fix)
    return np.any(values, axis=1)


def _columns(header: list[str], patterns: tuple[str, ...]) -> list[int]:
    chosen: set[int] = set()
    for pattern in patterns:
        found = {at for at, name in enumerate(header) if fnmatchcase(name.lower(), pattern.lower())}
        if not found and "*" not in pattern:
            raise ArcuateError(f"the confounds lack `{pattern}`.", fix=suggest(pattern, header))
        if not found:
            note(f"No confound matches `{pattern}`.")
        chosen |= found
    return sorted(chosen)
