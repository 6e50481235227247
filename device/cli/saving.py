"""The files that commands read and write."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

import click

from device.data_folder import replacing


class OutFile(click.Path):
    """Checked before the work is done, not after."""

    def __init__(self) -> None:
        super().__init__(dir_okay=False, writable=True, readable=False, path_type=Path)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Path:
        path = Path(str(super().convert(value, param, ctx)))
        if not path.name or not path.parent.is_dir():
            self.fail(f"there is no folder {path.parent}; make it, or name another.", param, ctx)
        if path.exists() and not path.is_file():
            self.fail(f"{path} is not an ordinary file; name another.", param, ctx)
        return path


out_option = partial(click.option, "--out", type=OutFile(), required=True)


def save(path: Path, data: bytes, inputs: Iterable[Path] = ()) -> None:
    """Whole or not at all, and never over one of the command's own `inputs`."""
    if path.resolve() in {each.resolve() for each in inputs}:
        raise click.ClickException(f"{path} is one of the files being read; name another to write.")
    with replacing(path.resolve()) as draft:
        draft.write_bytes(data)
        draft.chmod(0o644)
