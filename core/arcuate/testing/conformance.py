"""The checks that a plugin of any kind must pass."""

import pickle
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from arcuate.analysis import Analysis
from arcuate.base import Plugin
from arcuate.testing.trials import TRIALS, Trial, analysis_trial
from arcuate_registry.errors import ArcuateError, PluginError, describe_crash
from arcuate_registry.notes import collecting_notes
from arcuate_registry.work.fingerprint import Fingerprints


def check_plugin(
    plugin: Plugin | type[Plugin], example: Any = None, *, earlier: Analysis | None = None
) -> None:
    """Raise an AssertionError that lists every way in which a plugin breaks its kind's contract.

    `example` replaces the ordinary input: a network, a cohort, an anatomy or, as a reader needs,
    a file. `earlier` is the analysis that an analysis's `of` stands for.
    """
    plugin = plugin() if isinstance(plugin, type) else plugin
    trial = analysis_trial(earlier) if earlier else TRIALS[plugin.kind]
    faults = list(_undocumented(plugin))
    with TemporaryDirectory() as folder, collecting_notes():
        given = trial.ordinary(plugin) if example is None else example
        if plugin.kind == "readers" and given is None:
            faults.append("a reader is checked on a file: give one as `example`")
        elif fault := _fault(lambda: _behaves(plugin, trial, given), may_refuse=False):
            faults.append(f"on an ordinary input, {fault}")
        for name, awkward in trial.awkward(plugin, Path(folder)).items():
            if fault := _fault(lambda case=awkward: trial.call(plugin, case), may_refuse=True):  # type: ignore[misc]
                faults.append(f"given {name}, {fault}")
    if faults:
        raise AssertionError("\n- ".join([f"{plugin} does not conform:", *faults]))


def _undocumented(plugin: Plugin) -> Iterator[str]:
    if not (type(plugin).__doc__ or "").strip():
        yield "the class has no docstring"
    for name, field in type(plugin).model_fields.items():
        if not field.description:
            yield f"the parameter `{name}` has no docstring"


def _behaves(plugin: Plugin, trial: Trial, given: Any) -> None:
    before = Fingerprints()(given)
    answer = Fingerprints()(trial.call(plugin, given))
    assert Fingerprints()(given) == before, "it changes its input"
    again = Fingerprints()(trial.call(plugin, given))
    assert again == answer, "the same seed gives another answer; draw only from `rng`"
    try:
        copy = pickle.loads(pickle.dumps(plugin))
    except Exception as error:
        raise AssertionError(f"it cannot be pickled for a worker: {error}") from error
    assert Fingerprints()(trial.call(copy, given)) == answer, "a pickled copy answers otherwise"
    if trial.reordered and not (plugin.depends_on_node_order or plugin.wants("rng")):
        one, other = trial.reordered(plugin, given)
        alike = np.shape(one) == np.shape(other) and np.allclose(one, other, equal_nan=True)
        assert alike, "the order of the nodes matters; if it must, set `depends_on_node_order`"


def _fault(attempt: Callable[[], Any], may_refuse: bool) -> str | None:
    try:
        attempt()
    except PluginError as error:
        return f"it fails: {error.cause}"
    except ArcuateError as error:
        return None if may_refuse else f"it refuses: {' '.join(str(error).split())}"
    except AssertionError as error:
        return str(error)
    except Exception as error:
        return f"it fails: {describe_crash(error)}"
    return None
