"""The further round, which makes the specialist: `python -m models.training.further PHOTOS START`.

As in the first recipe, a stage is skipped when its result is in the work folder.
"""

import multiprocessing
import shutil
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

import click
import numpy as np

from models import runtime
from models.scenes.artwork import Artwork
from models.scenes.unusual import UNUSUAL
from models.scenes.variety import USUAL
from models.training.decoys import fooling_both, with_decoys
from models.training.export import export
from models.training.further.tuning import Pools, tune_classifier, tune_finder
from models.training.further.weights import imported
from models.training.glyphs import INK_SOURCE, gather_artwork
from models.training.networks import Classifier, Finder
from models.training.pool import Tile, load_tiles, render_shard, save_shard
from models.training.quantizing import quantize
from models.training.real import FURTHER_SETS, TRAINING_SETS, real_scenes
from models.training.recipe import kept, one_thread
from models.training.slips import mended

_NETWORKS = "finder", "classifier"
_KNOWN_PHOTOS, _NEW_PHOTOS = "known-photos", "new-photos"
# Past the seeds of the first recipe's rounds.
_SEED = 100
_SHARE_BEFORE_MINING = 0.5


@dataclass(frozen=True)
class FurtherRound:
    """`work` holds the networks to start from, as `old-finder.onnx` and `old-classifier.onnx`."""

    photos: Path
    work: Path
    shards: int
    finder_steps: int
    classifier_steps: int

    def artwork(self) -> Artwork:
        return kept(
            self.work / "artwork.pickle",
            lambda: gather_artwork(self.photos / INK_SOURCE, self.work / "packages"),
        )

    @property
    def pool_shards(self) -> list[list[str]]:
        """The names of the shards in each of `Pools`."""
        usual, unusual = (
            [f"{kind}-{number}" for number in range(self.shards)] for kind in ("usual", "unusual")
        )
        return [usual, [_KNOWN_PHOTOS], unusual, [_NEW_PHOTOS]]

    def _network(self, name: str) -> runtime.Network:
        return runtime.Network(self.work / f"{name}.onnx")

    def _write(self, shard: str) -> None:
        path = self.work / shard
        if shard in (_KNOWN_PHOTOS, _NEW_PHOTOS):
            sets, every = (TRAINING_SETS, 2) if shard == _KNOWN_PHOTOS else (FURTHER_SETS, 1)
            finder, folders = self._network("old-finder"), [self.photos / name for name in sets]
            save_shard(path, real_scenes(finder, folders, self.artwork(), _SEED, every))
        else:
            kind, _, number = shard.partition("-")
            seed = _SEED, 2 * int(number) + (kind == "usual")
            render_shard(path, seed, self.artwork(), USUAL if kind == "usual" else UNUSUAL)

    def _tiles(self, shard: str) -> list[Tile]:
        """With what the old networks mistake for dice."""
        if not (self.work / f"{shard}.npz").exists():
            self._write(shard)
        tiles = load_tiles([self.work / shard])

        def without_pictures() -> list[Tile]:
            finder, judge = self._network("old-finder"), self._network("old-classifier")
            # On the new photos, a disagreement is more likely the old classifier's mistake.
            checked = [mended(judge, tile) for tile in tiles] if shard == _KNOWN_PHOTOS else tiles
            mined = with_decoys(finder, judge, checked)
            return [replace(tile, picture=tile.picture[:0].copy()) for tile in mined]

        labels = kept(self.work / f"{shard}-labels.pickle", without_pictures)
        return [replace(one, picture=t.picture) for one, t in zip(labels, tiles, strict=True)]

    def _mined_tiles(self, shard: str) -> list[Tile]:
        """With what the new finder and the half-trained classifier mistake for dice, too."""
        tiles = self._tiles(shard)
        found = kept(
            self.work / f"{shard}-hard.pickle",
            lambda: fooling_both(self._network("finder"), self._network("rough-classifier"), tiles),
        )
        return [
            replace(tile, hard_decoys=np.vstack([tile.hard_decoys, spots]))
            for tile, spots in zip(tiles, found, strict=True)
        ]

    def prepare(self, shard: str) -> None:
        print(f"{len(self._tiles(shard))} tiles in {shard}", flush=True)

    def mine(self, shard: str) -> None:
        count = sum(len(tile.hard_decoys) for tile in self._mined_tiles(shard))
        print(f"{count} hard decoys in {shard}", flush=True)

    def _pools(self, mined: bool = False) -> Pools:
        tiles = self._mined_tiles if mined else self._tiles
        return Pools._make([t for name in pool for t in tiles(name)] for pool in self.pool_shards)

    def finder(self) -> None:
        """It is not shipped. It proposes the spots that make hard negatives of the new kinds."""
        finder = imported(Finder, self.work / "old-finder.onnx")
        tune_finder(finder, self._pools(), self.finder_steps, self.work / "finder.pt")
        export(finder, self.work / "finder.onnx")

    def _classifier(self, pools: Pools, pause_at: float, name: str) -> None:
        classifier = imported(Classifier, self.work / "old-classifier.onnx")
        glyphs, checkpoint = len(self.artwork().glyphs), self.work / "classifier.pt"
        tune_classifier(classifier, pools, glyphs, self.classifier_steps, checkpoint, pause_at)
        export(classifier, self.work / f"{name}.onnx")

    def rough_classifier(self) -> None:
        self._classifier(self._pools(), _SHARE_BEFORE_MINING, "rough-classifier")

    def classifier(self) -> None:
        self._classifier(self._pools(mined=True), 1, "classifier")


def _follow(further: FurtherRound) -> None:
    further.artwork()
    usual, known, unusual, new = further.pool_shards
    shards = [*known, *new, *unusual, *usual]
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn"), one_thread) as workers:
        list(workers.map(further.prepare, shards))
        for job in [workers.submit(further.rough_classifier), workers.submit(further.finder)]:
            job.result()
        list(workers.map(further.mine, shards))
        workers.submit(further.classifier).result()


_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_COUNT = click.IntRange(1)


@click.command(context_settings={"show_default": True})
@click.argument("photos", type=_FOLDER)
@click.argument("start", type=_FOLDER)
@click.option("--work", type=Path, default="build/further")
@click.option("--out", type=Path, default=runtime.FOLDER, help="Where the ONNX file goes.")
@click.option("--shards", type=_COUNT, default=6, help="Thousands of scenes of each variety.")
@click.option("--finder-steps", type=_COUNT, default=12000)
@click.option("--classifier-steps", type=_COUNT, default=13000)
def train(photos: Path, start: Path, work: Path, out: Path, **sizes: int) -> None:
    """Make the specialist from the networks in START. PHOTOS holds the model card's sets."""
    needed = [photos / name for name in (*TRAINING_SETS, *FURTHER_SETS, INK_SOURCE)]
    for path in [*needed, *(start / f"{name}.onnx" for name in _NETWORKS)]:
        if not path.exists():
            raise click.ClickException(f"{path} is missing; see the model card.")
    for folder in (work, out):
        folder.mkdir(parents=True, exist_ok=True)
    for name in _NETWORKS:
        # A resumed run keeps to the networks that it began with.
        if not (copy := work / f"old-{name}.onnx").exists():
            shutil.copy(start / f"{name}.onnx", copy)
    _follow(FurtherRound(photos, work, **sizes))
    tiles = load_tiles([work / "usual-0", work / "unusual-0", work / _NEW_PHOTOS])
    quantize(work / "classifier.onnx", out / "specialist.onnx", tiles)
