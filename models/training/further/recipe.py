"""The further round's stages: `python -m models.training.further PHOTOS START`.

As in the first recipe, a stage is skipped when its result is in the work folder.
"""

import shutil
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import click

from models import runtime
from models.scenes.artwork import Artwork
from models.scenes.unusual import UNUSUAL
from models.scenes.variety import USUAL
from models.training.decoys import with_decoys
from models.training.export import export
from models.training.further.tuning import Pools, tune_classifier, tune_finder
from models.training.further.weights import draw_back, imported
from models.training.glyphs import INK_SOURCE, gather_artwork
from models.training.networks import Classifier, Finder
from models.training.pool import Tile, load_tiles, render_shard, save_shard
from models.training.real import FURTHER_SETS, TRAINING_SETS, real_scenes
from models.training.recipe import kept, one_thread
from models.training.slips import mended

_KINDS = {"finder": Finder, "classifier": Classifier}
# Past the seeds of the first recipe's rounds.
_SEED = 100


@dataclass(frozen=True)
class FurtherRound:
    """`work` holds the networks to start from, as `old-finder.onnx` and `old-classifier.onnx`."""

    photos: Path
    work: Path
    shards: int

    @cached_property
    def artwork(self) -> Artwork:
        return kept(
            self.work / "artwork.pickle",
            lambda: gather_artwork(self.photos / INK_SOURCE, self.work / "packages"),
        )

    def _network(self, name: str) -> runtime.Network:
        return runtime.Network(self.work / f"{name}.onnx")

    def _rendered(self, first: int) -> list[Tile]:
        """Even shards are of the unusual kinds."""
        paths = {n: self.work / f"rendered-{n}" for n in range(first, self.shards, 2)}
        for shard, path in paths.items():
            if not path.with_suffix(".npz").exists():
                render_shard(path, (_SEED, shard), self.artwork, USUAL if shard % 2 else UNUSUAL)
                print(f"rendered shard {shard + 1}/{self.shards}", flush=True)
        return load_tiles(paths.values())

    def _real(self, name: str, sets: list[str], every: int = 1) -> list[Tile]:
        path, folders = self.work / name, [self.photos / each for each in sets]
        if not path.with_suffix(".npz").exists():
            save_shard(
                path, real_scenes(self._network("old-finder"), folders, self.artwork, _SEED, every)
            )
        return load_tiles([path])

    @cached_property
    def pools(self) -> Pools:
        return Pools(
            usual=self._rendered(1),
            known_photos=self._real("known-photos", list(TRAINING_SETS), every=4),
            unusual=self._rendered(0),
            new_photos=self._real("new-photos", list(FURTHER_SETS)),
        )

    def finder(self, steps: int) -> Finder:
        finder = imported(Finder, self.work / "old-finder.onnx")
        tune_finder(finder, self.pools, steps, self.work / "finder.pt")
        export(finder, self.work / "finder.onnx")
        return finder

    def _mined(self) -> list[list[Tile]]:
        """The tiles without their pictures, and with what the new finder mistakes for dice."""
        finder, judge = self._network("finder"), self._network("old-classifier")
        # On the new photos, a disagreement is more likely the old classifier's mistake.
        known = [mended(judge, tile) for tile in self.pools.known_photos]
        return [
            [replace(t, picture=t.picture[:0].copy()) for t in with_decoys(finder, judge, pool)]
            for pool in self.pools._replace(known_photos=known)
        ]

    def classifier(self, steps: int) -> Classifier:
        mined = kept(self.work / "mined.pickle", self._mined)
        pools = Pools._make(
            [replace(labels, picture=tile.picture) for labels, tile in zip(*pair, strict=True)]
            for pair in zip(mined, self.pools, strict=True)
        )
        classifier = imported(Classifier, self.work / "old-classifier.onnx")
        glyphs = len(self.artwork.glyphs)
        tune_classifier(classifier, pools, glyphs, steps, self.work / "classifier.pt")
        return classifier


_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_SHARE, _STEPS = click.FloatRange(0, 1), click.IntRange(1)


@click.command(context_settings={"show_default": True})
@click.argument("photos", type=_FOLDER)
@click.argument("start", type=_FOLDER)
@click.option("--work", type=Path, default="build/further")
@click.option("--out", type=Path, default=runtime.FOLDER, help="Where the ONNX files go.")
@click.option("--shards", type=click.IntRange(2), default=3, help="Thousands of scenes to render.")
@click.option("--finder-steps", type=_STEPS, default=1500)
@click.option("--classifier-steps", type=_STEPS, default=4500)
@click.option("--old-finder", type=_SHARE, default=0.0, help="Its share in the new weights.")
@click.option("--old-classifier", type=_SHARE, default=0.0, help="Its share in the new weights.")
def train(
    photos: Path,
    start: Path,
    work: Path,
    out: Path,
    shards: int,
    finder_steps: int,
    classifier_steps: int,
    old_finder: float,
    old_classifier: float,
) -> None:
    """Train the two ONNX files in START further. PHOTOS holds the sets in the model card."""
    needed = [photos / name for name in (*TRAINING_SETS, *FURTHER_SETS, INK_SOURCE)]
    for path in [*needed, *(start / f"{name}.onnx" for name in _KINDS)]:
        if not path.exists():
            raise click.ClickException(f"{path} is missing; see the model card.")
    one_thread()
    for folder in (work, out):
        folder.mkdir(parents=True, exist_ok=True)
    for name in _KINDS:
        # A resumed run keeps its first copies, as `out` may be `start`.
        if not (copy := work / f"old-{name}.onnx").exists():
            shutil.copy(start / f"{name}.onnx", copy)
    originals = (
        imported(Finder, work / "old-finder.onnx"),
        imported(Classifier, work / "old-classifier.onnx"),
    )
    further = FurtherRound(photos, work, shards)
    trained = further.finder(finder_steps), further.classifier(classifier_steps)
    for name, new, old, share in zip(
        _KINDS, trained, originals, (old_finder, old_classifier), strict=True
    ):
        draw_back(new, old, share)
        export(new, out / f"{name}.onnx")
