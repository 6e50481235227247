"""Makes the 8-bit files: `python -m models.training.finetuning PHOTOS START`.

As in the first recipe, a stage is skipped when its result is in the work folder.
"""

import multiprocessing
import shutil
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

import click

from models import runtime
from models.scenes.artwork import Artwork
from models.scenes.unusual import UNUSUAL, UNUSUAL_PIPS
from models.scenes.variety import USUAL
from models.training.decoys import with_decoys
from models.training.export import export
from models.training.finetuning.tuning import tune_classifier
from models.training.finetuning.weights import imported
from models.training.glyphs import INK_SOURCE, gather_artwork
from models.training.pool import Tile, load_tiles, render_shard, save_shard
from models.training.quantizing import quantize_classifier, quantize_finder
from models.training.real import FINETUNING_SETS, TRAINING_SETS, real_scenes
from models.training.recipe import kept, one_thread
from models.training.slips import mended

_NETWORKS = "finder", "classifier"
_KNOWN_PHOTOS, _NEW_PHOTOS = "known-photos", "new-photos"
# Few marbled dice are refaced, or their ones, twos and threes would be rare, and read as more.
_PHOTOS = {_KNOWN_PHOTOS: (TRAINING_SETS, 0.55), _NEW_PHOTOS: (FINETUNING_SETS, 0.15)}
_VARIETIES = {"usual": USUAL, "unusual": UNUSUAL, "pips": UNUSUAL_PIPS}
# Past the seeds of the first recipe's rounds.
_SEED = 100


@dataclass(frozen=True)
class Finetuning:
    """`work` holds the networks to start from, as `old-finder.onnx` and `old-classifier.onnx`."""

    photos: Path
    work: Path
    shards: int
    steps: int

    def artwork(self) -> Artwork:
        return kept(
            self.work / "artwork.pickle",
            lambda: gather_artwork(self.photos / INK_SOURCE, self.work / "packages"),
        )

    @property
    def pools(self) -> dict[str, list[str]]:
        """The names of the shards in each. A variety's first shard has no dice."""
        rendered = {kind: [f"{kind}-{at}" for at in range(self.shards + 1)] for kind in _VARIETIES}
        return {name: [name] for name in _PHOTOS} | rendered

    def _network(self, name: str) -> runtime.Network:
        return runtime.Network(self.work / f"old-{name}.onnx")

    def _write(self, shard: str) -> None:
        path = self.work / shard
        if shard in _PHOTOS:
            sets, refaced = _PHOTOS[shard]
            finder, folders = self._network("finder"), [self.photos / name for name in sets]
            save_shard(path, real_scenes(finder, folders, self.artwork(), _SEED, refaced))
        else:
            kind, number = shard.split("-")
            seed = _SEED + list(_VARIETIES).index(kind), int(number)
            render_shard(path, seed, self.artwork(), _VARIETIES[kind], empty=number == "0")

    def tiles(self, shard: str) -> list[Tile]:
        """With what the old networks mistake for dice."""
        if not (self.work / f"{shard}.npz").exists():
            self._write(shard)
        tiles = load_tiles([self.work / shard])

        def without_pictures() -> list[Tile]:
            finder, judge = map(self._network, _NETWORKS)
            # On the new photos, a disagreement is more likely the old classifier's mistake.
            checked = [mended(judge, tile) for tile in tiles] if shard == _KNOWN_PHOTOS else tiles
            mined = with_decoys(finder, judge, checked)
            return [replace(tile, picture=tile.picture[:0].copy()) for tile in mined]

        labels = kept(self.work / f"{shard}-labels.pickle", without_pictures)
        return [replace(one, picture=t.picture) for one, t in zip(labels, tiles, strict=True)]

    def prepare(self, shard: str) -> None:
        print(f"{len(self.tiles(shard))} tiles in {shard}", flush=True)

    def tune(self) -> None:
        self.artwork()
        with ProcessPoolExecutor(2, multiprocessing.get_context("spawn"), one_thread) as workers:
            list(workers.map(self.prepare, chain(*self.pools.values())))
        one_thread()
        pools = {name: list(chain(*map(self.tiles, its))) for name, its in self.pools.items()}
        classifier = imported(self.work / "old-classifier.onnx")
        tune_classifier(classifier, pools, self.steps, self.work / "tuned.pt")
        export(classifier, self.work / "tuned.onnx")


_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_COUNT = click.IntRange(1)


@click.command(context_settings={"show_default": True})
@click.argument("photos", type=_FOLDER)
@click.argument("start", type=_FOLDER)
@click.option("--work", type=Path, default="build/finetuning")
@click.option("--out", type=Path, default=runtime.FOLDER, help="Where the ONNX files go.")
@click.option("--shards", type=_COUNT, default=6, help="Thousands of scenes of each variety.")
@click.option("--steps", type=_COUNT, default=11500)
def train(photos: Path, start: Path, work: Path, out: Path, **sizes: int) -> None:
    """Tune and quantize the networks in START. PHOTOS holds the model card's sets."""
    needed = [photos / name for name in (*TRAINING_SETS, *FINETUNING_SETS, INK_SOURCE)]
    for path in [*needed, *(start / f"{name}.onnx" for name in _NETWORKS)]:
        if not path.exists():
            raise click.ClickException(f"{path} is missing; see the model card.")
    for folder in (work, out):
        folder.mkdir(parents=True, exist_ok=True)
    for name in _NETWORKS:
        # A resumed run keeps to the networks that it began with.
        if not (copy := work / f"old-{name}.onnx").exists():
            shutil.copy(start / f"{name}.onnx", copy)
    Finetuning(photos, work, **sizes).tune()
    tiles = load_tiles(work / name for name in ("usual-1", "unusual-1", *_PHOTOS))
    quantize_classifier(work / "tuned.onnx", out / f"{runtime.TUNED}.onnx", tiles)
    quantize_finder(work / "old-finder.onnx", out / f"{runtime.FINDER}.onnx", tiles)
