"""Networks as files for other programs."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from pydantic import Field

from arcuate import (
    Analysis,
    ArcuateError,
    Cohort,
    Context,
    Many,
    Network,
    Result,
    Scan,
    listing,
    unique_names,
)
from arcuate_plugins.files.writing import require_positions, to_brainnet, to_graphml

Format = Literal["tsv", "graphml", "brainnet"]
_TITLES = {"tsv": "labelled TSV", "graphml": "GraphML", "brainnet": "BrainNet Viewer files"}


class Export(Analysis):
    """Write each scan's network, as prepared, or with `of` the networks of an earlier analysis."""

    formats: Many[Format] = Field(default=("tsv",), min_length=1)
    """Labelled `tsv`, `graphml`, or `brainnet` for a .node and an .edge file."""

    def check(self, cohort: Cohort, examples: Sequence[Network], context: Context) -> None:
        for example in examples if "brainnet" in self.formats and not self.of else ():
            require_positions(example)

    def run(self, cohort: Cohort, context: Context) -> Result:
        scans = [scan.seen_by() for scan in cohort.scans]
        if self.of:
            scans = [Scan(*made, {}) for made in context.result(self.of).networks.items()]
            if not scans:
                fix = "remove `of`, or name the analysis as `cohort:` if it made one."
                raise ArcuateError(f"`{self.of}` made no networks.", fix=fix)
        names = unique_names(scan.id.replace("/", "_") for scan in scans)
        written = context.map(partial(_write, self.formats), scans, cache=False)
        result = Result()
        for name, answer in zip(names, written, strict=True):
            network, files = answer or (None, {})
            result.networks |= {} if network is None else {name: network}
            result.files |= {name + suffix: content for suffix, content in files.items()}
        count, titles = (
            sum(map(bool, written)),
            listing(_TITLES[name] for name in dict.fromkeys(self.formats)),
        )
        result.summary.append(f"Wrote {count:,} network{'s' * (count != 1)} as {titles}.")
        return result


def _write(formats: tuple[Format, ...], scan: Scan) -> tuple[Network | None, dict[str, bytes]]:
    network, files = scan.load(), {}
    if "graphml" in formats:
        files[".graphml"] = to_graphml(network)
    if "brainnet" in formats:
        files[".node"], files[".edge"] = to_brainnet(network)
    return network if "tsv" in formats else None, files
