"""Trains the three networks: `python -m models.training PHOTOS`.

Each stage leaves its result in the work folder and is skipped when that is there, so a stopped run
goes on where it was.
"""

import multiprocessing
import pickle
import zlib
from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

import click
import cv2
import numpy as np
import torch
from numpy.random import Generator

from models import manifest, runtime
from models.runtime import CLASSIFIER, FINDER, NUMERALS, Network
from models.scenes.artwork import Artwork
from models.scenes.paint import pick
from models.scenes.trays import Scene
from models.scenes.unusual import BLEND
from models.scenes.unusual.tables import TABLES
from models.training import finding
from models.training.classifying import MIXES, TUNING_MIXES, Mix, train_classifier
from models.training.decoys import fooling
from models.training.export import export
from models.training.fitting import Run
from models.training.glyphs import INK_SOURCE, gather_artwork
from models.training.networks import Classifier, Finder, NumeralReader
from models.training.numerals import numeral_crops, train_numeral_reader
from models.training.pool import Tile, any_scene, load_tiles, numbered_scene, save_shard
from models.training.quantizing import quantize, quantize_finder
from models.training.real import REAL_SETS, real_scenes
from models.training.samples import Source

ARTWORK = "artwork.pickle"
_SEED = 0
# Each network is first trained on scenes of every hardness, and then tuned on `TABLES` too.
_ROUGH, _LAST, _TUNED = "rough-finder", "last-finder", "tuned-finder"
_TUNED_CLASSIFIER = "tuned-classifier"
_SCENES: dict[str, Callable[[Generator, Artwork], Scene]] = {
    "rendered": partial(any_scene, blend=BLEND),
    "tables": partial(any_scene, blend=TABLES),
    "numbered": numbered_scene,
}
_ROUGH_SHARDS, _TABLE_WEIGHT = 4, 3
# For this share of its steps the classifier learns the rough finder's mistakes, then the finder's.
_EARLY_SHARE = 0.45
_QUANTIZING_SAMPLES = 384

_T = TypeVar("_T")


@dataclass(frozen=True)
class Sizes:
    """Of the shipped run."""

    shard_scenes: int = 1000
    rendered_shards: int = 28
    numbered_shards: int = 11
    rough_steps: int = 3000
    finder_steps: int = 22000
    last_steps: int = 13000
    classifier_steps: int = 18000
    numeral_steps: int = 18000
    table_shards: int = 18
    finder_tuning_steps: int = 38000
    classifier_tuning_steps: int = 19000


def _kept(path: Path, make: Callable[[], _T]) -> _T:
    if not path.exists():
        draft = path.with_suffix(".draft")
        draft.write_bytes(pickle.dumps(make()))
        draft.replace(path)
    value: _T = pickle.loads(path.read_bytes())
    return value


@cache
def _artwork(photos: Path, work: Path) -> Artwork:
    return _kept(work / ARTWORK, lambda: gather_artwork(photos / INK_SOURCE, work / "packages"))


def _rng(stage: str) -> Generator:
    return np.random.default_rng([_SEED, zlib.crc32(stage.encode())])


@dataclass(frozen=True)
class Recipe:
    photos: Path
    work: Path
    out: Path
    sizes: Sizes

    def artwork(self) -> Artwork:
        return _artwork(self.photos, self.work)

    def shards(self, pool: str) -> list[str]:
        counts = {
            "rendered": self.sizes.rendered_shards,
            "tables": self.sizes.table_shards,
            "numbered": self.sizes.numbered_shards,
        }
        return [f"{pool}-{at}" for at in range(counts[pool])] if pool in counts else [pool]

    def tiles(self, *shards: str) -> list[Tile]:
        return load_tiles(self.work / shard for shard in shards)

    def make_shard(self, shard: str) -> None:
        if (self.work / f"{shard}.npz").exists():
            return
        rng, artwork = _rng(shard), self.artwork()
        if shard in REAL_SETS:
            scenes = real_scenes(rng, self._network(_ROUGH), self.photos / shard, artwork)
        else:
            scene = _SCENES[shard.partition("-")[0]]
            scenes = (scene(rng, artwork) for _ in range(self.sizes.shard_scenes))
        save_shard(self.work / shard, scenes)
        print(f"made {shard}", flush=True)

    def _network(self, name: str) -> Network:
        return Network(self.work / f"{name}.onnx", threads=1)

    def with_decoys(self, shard: str, finder: str) -> list[Tile]:
        """Its tiles, with what that finder mistakes for dice."""
        tiles = self.tiles(shard)
        path = self.work / f"{shard}-fooling-{finder}.pickle"
        found = _kept(path, lambda: fooling(self._network(finder), tiles))
        pairs = zip(tiles, found, strict=True)
        return [replace(tile, decoys=np.vstack([tile.decoys[:1], its])) for tile, its in pairs]

    def mine(self, shard: str, finder: str = _ROUGH) -> None:
        self.with_decoys(shard, finder)

    def _run(self, name: str, steps: int, start: str | None = None, until: float = 1) -> Run:
        return Run(
            steps, self.work / f"{name}.pt", self.work / f"{start}.pt" if start else None, until
        )

    def _finder(self, draw: Callable[[Generator], finding.Batch], run: Run) -> None:
        torch.manual_seed(_SEED)
        finder = Finder()
        finding.train_finder(finder, draw, run)
        export(finder, run.checkpoint.with_suffix(".onnx"))

    def prepare_real(self) -> None:
        rendered = self.tiles(*self.shards("rendered")[:_ROUGH_SHARDS])
        draw = partial(finding.at_one_scale, rendered, [])
        self._finder(draw, self._run(_ROUGH, self.sizes.rough_steps))
        for name in REAL_SETS:
            self.make_shard(name)

    def finder(self) -> None:
        pools = self.tiles(*self.shards("rendered")), self.tiles(*REAL_SETS)
        run = self._run(FINDER, self.sizes.finder_steps, _ROUGH)
        self._finder(partial(finding.at_one_scale, *pools), run)
        for shard in (*self.shards("rendered"), *REAL_SETS):
            self.mine(shard, FINDER)
        run = self._run(_LAST, self.sizes.last_steps, FINDER)
        self._finder(partial(finding.at_every_scale, *pools), run)

    def tune_finder(self) -> None:
        tiles = self.tiles(*self.shards("rendered"), *self.shards("tables") * _TABLE_WEIGHT)
        draw = partial(finding.near_and_far, tiles, self.tiles(*REAL_SETS))
        self._finder(draw, self._run(_TUNED, self.sizes.finder_tuning_steps, _LAST))
        rng = _rng(FINDER)
        windows = [
            finding.sample(rng, pick(rng, tiles), 128)[0] for _ in range(_QUANTIZING_SAMPLES)
        ]
        quantize_finder(
            self.work / f"{_TUNED}.onnx", self.out / f"{FINDER}.onnx", np.array(windows)
        )

    def _classifier(self, mixes: Mapping[str, Mix], finder: str, run: Run) -> None:
        pools = {
            pool: [tile for shard in self.shards(pool) for tile in self.with_decoys(shard, finder)]
            for pool in mixes
        }
        torch.manual_seed(_SEED)
        classifier = Classifier()
        train_classifier(classifier, pools, mixes, len(self.artwork().glyphs), run)
        export(classifier, run.checkpoint.with_suffix(".onnx"))

    def classifier(self, finder: str, until: float) -> None:
        run = self._run(CLASSIFIER, self.sizes.classifier_steps, until=until)
        self._classifier(MIXES, finder, run)

    def tune_classifier(self) -> None:
        run = self._run(_TUNED_CLASSIFIER, self.sizes.classifier_tuning_steps, CLASSIFIER)
        self._classifier(TUNING_MIXES, _LAST, run)
        rng, source = _rng(CLASSIFIER), Source(self.tiles(*self.shards("rendered")), exact=True)
        crops = [
            source.die(rng, at).crop for at in rng.choice(len(source.dice), _QUANTIZING_SAMPLES)
        ]
        trained = run.checkpoint.with_suffix(".onnx")
        quantize(trained, self.out / f"{CLASSIFIER}.onnx", np.array(crops))

    def numeral_reader(self) -> None:
        for shard in self.shards("numbered"):
            self.make_shard(shard)
        pools = {pool: self.tiles(*self.shards(pool)) for pool in ("numbered", "lurig")}
        torch.manual_seed(_SEED)
        reader, trained = NumeralReader(), self.work / f"{NUMERALS}.onnx"
        train_numeral_reader(reader, pools, self._run(NUMERALS, self.sizes.numeral_steps))
        export(reader, trained)
        crops = numeral_crops(_rng(NUMERALS), pools["numbered"], _QUANTIZING_SAMPLES)
        quantize(trained, self.out / trained.name, crops)


def _one_thread() -> None:
    torch.set_num_threads(1)
    cv2.setNumThreads(1)


def follow(recipe: Recipe) -> None:
    """On two cores."""
    for folder in (recipe.work, recipe.out):
        folder.mkdir(parents=True, exist_ok=True)
    recipe.artwork()
    rendered, tables = recipe.shards("rendered"), recipe.shards("tables")
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn"), _one_thread) as workers:
        list(workers.map(recipe.make_shard, rendered[:_ROUGH_SHARDS]))
        preparing = workers.submit(recipe.prepare_real)
        list(workers.map(recipe.make_shard, rendered[_ROUGH_SHARDS:]))
        preparing.result()
        list(workers.map(recipe.mine, [*REAL_SETS, *rendered]))
        finder = workers.submit(recipe.finder)
        workers.submit(recipe.classifier, _ROUGH, _EARLY_SHARE).result()
        numerals = workers.submit(recipe.numeral_reader)
        finder.result()
        classifier = workers.submit(recipe.classifier, FINDER, 1)
        list(workers.map(recipe.make_shard, tables))
        list(workers.map(partial(recipe.mine, finder=_LAST), [*REAL_SETS, *rendered, *tables]))
        classifier.result()
        for job in numerals, *map(workers.submit, (recipe.tune_classifier, recipe.tune_finder)):
            job.result()
    made = {"seed": _SEED, "photos": [*REAL_SETS, INK_SOURCE], **asdict(recipe.sizes)}
    manifest.start(recipe.out, made)


@click.command()
@click.argument("photos", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--work", type=Path, default="build/training", show_default=True)
@click.option("--out", type=Path, default=runtime.FOLDER, help="Where the ONNX files go.")
def train(photos: Path, work: Path, out: Path) -> None:
    """Train the networks. PHOTOS holds the real sets that the model card lists."""
    for name in (*REAL_SETS, INK_SOURCE):
        if not (photos / name).is_dir():
            raise click.ClickException(f"{photos} has no folder {name}; see the model card.")
    follow(Recipe(photos, work, out, Sizes()))
