"""Random play for longer than the test has time for, and from other seeds."""

import tempfile
from pathlib import Path

import click

from tests.support.random_play import random_play


@click.command(help=__doc__)
@click.argument("seeds", type=int, nargs=-1, required=True)
@click.option("--steps", default=2000, show_default=True)
def main(seeds, steps):
    for seed in seeds:
        with tempfile.TemporaryDirectory() as folder, random_play(Path(folder), seed) as play:
            play.play(steps)
            play.restart()
        print(f"Seed {seed}: {steps} steps and no fault.", flush=True)


if __name__ == "__main__":
    main()
