import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from arcuate_plugins.commands.options import Prepare, Seed, Symmetrise, ValuesAre, read, written

_USUAL = ["density", "components", "path_length", "efficiency", "transitivity", "mean_clustering"]


def measure(
    files: Annotated[list[Path], typer.Argument(help="Networks, in any format that is read.")],
    metric: Annotated[
        list[str] | None,
        typer.Option(
            "--metric",
            "-m",
            help="A name, several with commas, or '{use: clustering, weighted: true}'. Repeatable.",
        ),
    ] = None,
    density: Annotated[
        list[float] | None,
        typer.Option("--density", "-d", help="Keep this share of all pairs as edges. Repeatable."),
    ] = None,
    prepare: Prepare = None,
    values: ValuesAre = None,
    symmetrise: Symmetrise = None,
    seed: Seed = 0,
) -> None:
    """Measure networks, and print a TSV table."""
    import numpy as np

    import arcuate

    metrics = written("metrics", metric or _USUAL)
    cuts = [arcuate.plugin("transforms", "density", density=share) for share in density or ()]
    rows: list[tuple[object, ...]] = []
    for file in files:
        whole = read(file, prepare, values, symmetrise, seed)
        for cut in cuts or [None]:
            network = cut(whole) if cut else whole
            for each in metrics:
                try:
                    value = each(network, seed=seed)
                except arcuate.ArcuateError as error:
                    raise error.at(file) from error.__cause__
                names = network.names
                if each.level == "edge":
                    ends = np.argwhere(np.triu((network.matrix != 0) | (value != 0), 1))
                    found = [(f"{names[i]} -- {names[j]}", value[i, j]) for i, j in ends]
                else:
                    places: dict[str, Any] = {
                        "global": [None],
                        "node": names,
                        "curve": range(np.size(value)),
                    }
                    found = list(zip(places[each.level], np.atleast_1d(value), strict=True))
                rows += [(str(file), cut and cut.density, each.label, *pair) for pair in found]
    sys.stdout.write(arcuate.rows_to_tsv(["file", "density", "metric", "node", "value"], rows))
