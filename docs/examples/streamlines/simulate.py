"""Write simulated tractograms and grey-matter masks: `python simulate.py [FOLDER]`.

Every brain has the same bundles, give or take, but a size and a position of its own.
"""

import sys
from pathlib import Path

import nibabel as nib
import numpy as np

SEMI_AXES = np.array([66.0, 84.0, 60.0])
CENTRE = np.array([0.0, -18.0, 12.0])
VOXEL = 3.0


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def bundles(rng, count=500):
    """(count, 2, 3) directions from the centre to each bundle's ends. Most are short."""
    starts = unit(rng.normal(size=(count, 3)))
    reach = rng.exponential(0.45, (count, 1))
    return np.stack([starts, unit(starts + reach * rng.normal(size=(count, 3)))], axis=1)


def grey_matter(axes, centre):
    affine = nib.affines.from_matvec(VOXEL * np.eye(3), CENTRE - 35 * VOXEL)
    points = nib.affines.apply_affine(affine, np.indices((70, 70, 70)).transpose(1, 2, 3, 0))
    depth = np.linalg.norm((points - centre) / axes, axis=-1)
    return nib.Nifti1Image((np.abs(depth - 1) < 0.06).astype(np.uint8), affine)


def streamlines(rng, common, axes, centre, count=4000):
    own = common[rng.random(len(common)) < 0.9]
    ends = unit(own[rng.integers(len(own), size=count)] + rng.normal(0, 0.02, (count, 2, 3)))
    along = np.linspace(0, 1, 12)[:, None]
    chords = ends[:, :1] * (1 - along) + ends[:, 1:] * along
    lines = chords * (1 - 0.6 * along * (1 - along)) * axes + centre
    return nib.streamlines.Tractogram(lines, affine_to_rasmm=np.eye(4))


def simulate(folder, subjects=8, seed=0):
    rng = np.random.default_rng(seed)
    common = bundles(rng)
    folder.mkdir(parents=True, exist_ok=True)
    rows = ["participant_id\tgroup"]
    for number in range(1, subjects + 1):
        name = f"sub-{number:02}"
        axes, centre = SEMI_AXES * rng.uniform(0.92, 1.08, 3), CENTRE + rng.uniform(-4, 4, 3)
        nib.save(grey_matter(axes, centre), folder / f"{name}_grey.nii.gz")
        nib.streamlines.save(streamlines(rng, common, axes, centre), folder / f"{name}.tck")
        rows.append(f"{name}\t{'AB'[number % 2]}")
    (folder / "participants.tsv").write_text("\n".join(rows) + "\n")


if __name__ == "__main__":
    simulate(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent / "results-simulated")
