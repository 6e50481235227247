"""The whole recipe: `python -m models.training PHOTOS`.

Each stage leaves its result in the work folder and is skipped when that is there, so a stopped run
goes on where it was.
"""

import multiprocessing
import pickle
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

import click
import cv2
import numpy as np
import torch

from models import runtime
from models.scenes.artwork import Artwork
from models.training.classifying import train_classifier
from models.training.decoys import fooling_both, fooling_finder
from models.training.export import export
from models.training.finding import train_finder
from models.training.fitting import start_from
from models.training.glyphs import INK_SOURCE, gather_artwork
from models.training.networks import Classifier, Finder
from models.training.pool import Tile, load_tiles, render_shard, save_shard
from models.training.real import TRAINING_SETS, real_scenes
from models.training.slips import mended

_ROUGH_SHARDS = 4
_SOURCES = (*TRAINING_SETS, INK_SOURCE)
_SHARE_BEFORE_MINING = 0.7
_GROWTH = 1.25

_T = TypeVar("_T")


def kept(path: Path, make: Callable[[], _T]) -> _T:
    if not path.exists():
        path.write_bytes(pickle.dumps(make()))
    value: _T = pickle.loads(path.read_bytes())
    return value


@dataclass(frozen=True)
class Recipe:
    sources: dict[str, Path]
    work: Path
    out: Path
    shards: int
    rough_steps: int
    finder_steps: int
    classifier_steps: int
    earlier: "Recipe | None" = None
    """The round before, whose networks this one starts from."""

    @property
    def round(self) -> int:
        return self.earlier.round + 1 if self.earlier else 0

    def next_round(self) -> "Recipe":
        return replace(
            self,
            work=self.work / "next-round",
            shards=int(self.shards * _GROWTH),
            finder_steps=int(self.finder_steps * _GROWTH),
            classifier_steps=int(self.classifier_steps * _GROWTH),
            earlier=self,
        )

    def artwork(self) -> Artwork:
        if self.earlier:
            return self.earlier.artwork()
        return kept(
            self.work / "artwork.pickle",
            lambda: gather_artwork(self.sources.get(INK_SOURCE), self.work / "packages"),
        )

    @property
    def shard_names(self) -> list[str]:
        return [f"rendered-{number}" for number in range(self.shards)]

    def render(self, shard: int) -> None:
        path = self.work / self.shard_names[shard]
        if not path.with_suffix(".npz").exists():
            render_shard(path, (self.round, shard), self.artwork())
            print(f"rendered shard {shard + 1}/{self.shards}", flush=True)

    def rendered(self, shards: int | None = None) -> list[Tile]:
        return load_tiles(self.work / name for name in self.shard_names[:shards])

    def rough_finder(self) -> Finder:
        torch.manual_seed(0)
        finder = Finder()
        if self.earlier:
            start_from(finder, self.earlier.work / "finder.pt")
        else:
            first = self.rendered(_ROUGH_SHARDS)
            train_finder(finder, first, [], self.rough_steps, self.work / "rough-finder.pt")
        return finder

    def prepare_real(self) -> None:
        export(self.rough_finder(), self.work / "rough-finder.onnx")
        if not (self.work / "real.npz").exists():
            rough = self._network("rough-finder")
            folders = [self.sources[name] for name in TRAINING_SETS if name in self.sources]
            scenes = real_scenes(rough, folders, self.artwork(), seed=4 + self.round)
            save_shard(self.work / "real", scenes)

    def finder(self) -> None:
        finder, real = self.rough_finder(), load_tiles([self.work / "real"])
        train_finder(finder, self.rendered(), real, self.finder_steps, self.work / "finder.pt")
        export(finder, self.out / "finder.onnx")

    def _network(self, name: str) -> runtime.Network:
        return runtime.Network(self.work / f"{name}.onnx")

    def _with_decoys(self, tiles: list[Tile], name: str) -> list[Tile]:
        found = kept(
            self.work / f"{name}-decoys.pickle",
            lambda: list(fooling_finder(self._network("rough-finder"), tiles, most=3)),
        )
        return [
            replace(tile, decoys=np.vstack([tile.decoys[:1], mistakes]))
            for tile, mistakes in zip(tiles, found, strict=True)
        ]

    def with_hard_decoys(self, shard: str) -> list[Tile]:
        tiles = load_tiles([self.work / shard])
        found = kept(
            self.work / f"{shard}-hard.pickle",
            lambda: fooling_both(
                runtime.Network(self.out / "finder.onnx"), self._network("rough-classifier"), tiles
            ),
        )
        return [replace(t, hard_decoys=spots) for t, spots in zip(tiles, found, strict=True)]

    def mine(self, shard: str) -> None:
        count = sum(len(tile.hard_decoys) for tile in self.with_hard_decoys(shard))
        print(f"{count} hard decoys in {shard}", flush=True)

    def _classifier(self, rendered: list[Tile], real: list[Tile], pause_at: float) -> Classifier:
        rendered, real = self._with_decoys(rendered, "rendered"), self._with_decoys(real, "real")
        if self.earlier:
            judge = self.earlier._network("rough-classifier")
            real = [mended(judge, tile) for tile in real]
        torch.manual_seed(0)
        classifier, glyphs = Classifier(), len(self.artwork().glyphs)
        steps, checkpoint = self.classifier_steps, self.work / "classifier.pt"
        earlier = self.earlier.work / checkpoint.name if self.earlier else None
        train_classifier(classifier, rendered, real, glyphs, steps, checkpoint, pause_at, earlier)
        return classifier

    def rough_classifier(self) -> None:
        real = load_tiles([self.work / "real"])
        rough = self._classifier(self.rendered(), real, _SHARE_BEFORE_MINING)
        export(rough, self.work / "rough-classifier.onnx")

    def classifier(self) -> None:
        rendered = [tile for shard in self.shard_names for tile in self.with_hard_decoys(shard)]
        finished = self._classifier(rendered, self.with_hard_decoys("real"), 1)
        export(finished, self.out / "classifier.onnx")


def one_thread() -> None:
    torch.set_num_threads(1)
    cv2.setNumThreads(1)


def _follow(recipe: Recipe) -> None:
    for folder in (recipe.work, recipe.out):
        folder.mkdir(parents=True, exist_ok=True)
    recipe.artwork()
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn"), one_thread) as workers:
        shards = range(recipe.shards)
        list(workers.map(recipe.render, shards[:_ROUGH_SHARDS]))
        preparing = workers.submit(recipe.prepare_real)
        list(workers.map(recipe.render, shards[_ROUGH_SHARDS:]))
        preparing.result()
        for job in [workers.submit(recipe.rough_classifier), workers.submit(recipe.finder)]:
            job.result()
        list(workers.map(recipe.mine, ["real", *recipe.shard_names]))
        workers.submit(recipe.classifier).result()


@click.command()
@click.argument("photos", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--work", type=Path, default="build/training", show_default=True)
@click.option("--out", type=Path, default=runtime.FOLDER, help="Where the ONNX files go.")
@click.option("--leave-out", multiple=True, type=click.Choice(_SOURCES), help="Do not learn these.")
@click.option("--shards", default=18, show_default=True, help="Thousands of scenes to render.")
@click.option("--rough-steps", default=1500, show_default=True)
@click.option("--finder-steps", default=10000, show_default=True)
@click.option("--classifier-steps", default=6500, show_default=True)
@click.option(
    "--rounds",
    type=click.IntRange(1),
    default=2,
    show_default=True,
    help="Each is a quarter longer, on new scenes.",
)
def train(
    photos: Path, work: Path, out: Path, leave_out: tuple[str, ...], rounds: int, **sizes: int
) -> None:
    """Train both networks. PHOTOS holds the real sets that the model card lists."""
    sources = {name: photos / name for name in _SOURCES if name not in leave_out}
    if not sources.keys() & TRAINING_SETS:
        raise click.ClickException(f"--leave-out must spare one of {', '.join(TRAINING_SETS)}.")
    for name, folder in sources.items():
        if not folder.is_dir():
            raise click.ClickException(f"{photos} has no folder {name}; see the model card.")
    recipe = Recipe(sources, work, out, earlier=None, **sizes)
    for _ in range(rounds):
        _follow(recipe)
        recipe = recipe.next_round()
