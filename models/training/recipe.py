"""Trains the three networks: `python -m models.training PHOTOS`.

Each stage leaves its result in the work folder and is skipped when that is there, so a stopped run
goes on where it was.
"""

import multiprocessing
import pickle
import zlib
from collections.abc import Callable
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
from models.training import finding
from models.training.classifying import train_classifier
from models.training.decoys import fooling
from models.training.export import export
from models.training.glyphs import INK_SOURCE, gather_artwork
from models.training.networks import Classifier, Finder, NumeralReader
from models.training.numerals import numeral_crops, train_numeral_reader
from models.training.pool import Tile, any_scene, load_tiles, numbered_scene, save_shard
from models.training.quantizing import quantize, quantize_finder
from models.training.real import REAL_SETS, real_scenes
from models.training.samples import Source

ARTWORK = "artwork.pickle"
_SEED = 0
_ROUGH, _LAST = "rough-finder", "last-finder"
_ROUGH_SHARDS = 4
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
        counts = {"rendered": self.sizes.rendered_shards, "numbered": self.sizes.numbered_shards}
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
            scene = numbered_scene if shard in self.shards("numbered") else any_scene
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

    def _trained_finder(self, name: str) -> Finder:
        """Each starts from the one before it."""
        rendered, sizes = self.shards("rendered"), self.sizes
        if name == _ROUGH:
            torch.manual_seed(_SEED)
            finder, real = Finder(), []
            rendered = rendered[:_ROUGH_SHARDS]
        else:
            finder = self._trained_finder(_ROUGH if name == FINDER else FINDER)
            real = self.tiles(*REAL_SETS)
        steps = {_ROUGH: sizes.rough_steps, FINDER: sizes.finder_steps}.get(name, sizes.last_steps)
        batches = finding.at_every_scale if name == _LAST else finding.at_one_scale
        draw = partial(batches, self.tiles(*rendered), real)
        finding.train_finder(finder, draw, steps, self.work / f"{name}.pt")
        export(finder, self.work / f"{name}.onnx")
        return finder

    def prepare_real(self) -> None:
        self._trained_finder(_ROUGH)
        for name in REAL_SETS:
            self.make_shard(name)

    def finder(self) -> None:
        self._trained_finder(FINDER)
        for shard in (*self.shards("rendered"), *REAL_SETS):
            self.mine(shard, FINDER)

    def finish_finder(self) -> None:
        self._trained_finder(_LAST)
        rng, tiles = _rng(FINDER), self.tiles(*self.shards("rendered"))
        windows = [
            finding.sample(rng, pick(rng, tiles), 128)[0] for _ in range(_QUANTIZING_SAMPLES)
        ]
        quantize_finder(self.work / f"{_LAST}.onnx", self.out / f"{FINDER}.onnx", np.array(windows))

    def classifier(self, finder: str, until: float) -> None:
        pools = {
            pool: [tile for shard in self.shards(pool) for tile in self.with_decoys(shard, finder)]
            for pool in ("rendered", *REAL_SETS)
        }
        torch.manual_seed(_SEED)
        classifier, trained = Classifier(), self.work / f"{CLASSIFIER}.onnx"
        glyphs, steps = len(self.artwork().glyphs), self.sizes.classifier_steps
        train_classifier(classifier, pools, glyphs, steps, trained.with_suffix(".pt"), until)
        export(classifier, trained)
        rng, source = _rng(CLASSIFIER), Source(pools["rendered"], exact=True)
        crops = [
            source.die(rng, at).crop for at in rng.choice(len(source.dice), _QUANTIZING_SAMPLES)
        ]
        quantize(trained, self.out / trained.name, np.array(crops))

    def numeral_reader(self) -> None:
        for shard in self.shards("numbered"):
            self.make_shard(shard)
        pools = {pool: self.tiles(*self.shards(pool)) for pool in ("numbered", "lurig")}
        torch.manual_seed(_SEED)
        reader, trained = NumeralReader(), self.work / f"{NUMERALS}.onnx"
        train_numeral_reader(reader, pools, self.sizes.numeral_steps, trained.with_suffix(".pt"))
        export(reader, trained)
        crops = numeral_crops(_rng(NUMERALS), pools["numbered"], _QUANTIZING_SAMPLES)
        quantize(trained, self.out / trained.name, crops)


def _one_thread() -> None:
    torch.set_num_threads(1)
    cv2.setNumThreads(1)


def follow(recipe: Recipe) -> None:
    """On two cores. The classifier takes longest, so one of them is kept for it."""
    for folder in (recipe.work, recipe.out):
        folder.mkdir(parents=True, exist_ok=True)
    recipe.artwork()
    rendered = recipe.shards("rendered")
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn"), _one_thread) as workers:
        list(workers.map(recipe.make_shard, rendered[:_ROUGH_SHARDS]))
        preparing = workers.submit(recipe.prepare_real)
        list(workers.map(recipe.make_shard, rendered[_ROUGH_SHARDS:]))
        preparing.result()
        list(workers.map(recipe.mine, [*REAL_SETS, *rendered]))
        early, finder = (
            workers.submit(recipe.classifier, _ROUGH, _EARLY_SHARE),
            workers.submit(recipe.finder),
        )
        finder.result()
        numerals = workers.submit(recipe.numeral_reader)
        early.result()
        for job in (
            workers.submit(recipe.classifier, FINDER, 1),
            workers.submit(recipe.finish_finder),
            numerals,
        ):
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
