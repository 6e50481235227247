"""`skulltray doctor`."""

from collections.abc import Callable

import click

from device import checkup
from device.cli import refusals
from device.cli.data_option import data_option
from device.data_folder import DataFolder


@click.command()
@click.option(
    "--camera",
    default="auto",
    show_default=True,
    envvar="SKULLTRAY_CAMERA",
    show_envvar=True,
    help="As for 'skulltray serve', which also takes an http://... or rtsp://... stream.",
)
@click.option("--host", default="0.0.0.0", show_default=True, help="The address to try.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="The port to try.",
)
@data_option
def doctor(camera: str, host: str, port: int, folder: DataFolder) -> None:
    """Check this machine, and name the fix for whatever is wrong.

    Stop Skulltray first, or its camera and port will be found busy.
    """
    passed = {"System": _report("System", checkup.system)}
    passed["Libraries"] = _report("Libraries", checkup.libraries)
    rest: dict[str, Callable[[], str]] = {
        "Models": checkup.models,
        "Camera": lambda: checkup.camera(camera, folder),
        "Data": lambda: checkup.data(folder),
        "Port": lambda: checkup.port(host, port),
    }
    if passed["Libraries"]:
        passed |= {name: _report(name, check) for name, check in rest.items()}
    if failed := [name.lower() for name, good in passed.items() if not good]:
        raise click.ClickException(f"Something is wrong with the {', '.join(failed)}; see above.")


def _report(name: str, check: Callable[[], str]) -> bool:
    try:
        words, good = check(), True
    except refusals() as fault:
        words, good = " ".join(str(fault).split()), False
    verdict = click.style("ok  " if good else "FAIL", fg="green" if good else "red")
    click.echo(f"{verdict} {name:10} {words}")
    return good
