"""`skulltray service`."""

import getpass
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import click
from click.core import ParameterSource

from device.cameras import choose_camera
from device.cameras.network import NetworkCamera
from device.cli.serve import serve
from device.service import CAMERA_PATH, UNIT_NAME, UNIT_PATH, camera_file_text, unit_text

_NO_SYSTEMD = "This system has no systemd; run 'skulltray serve' instead."


@click.group()
def service() -> None:
    """Start Skulltray at boot, with systemd."""
    if sys.platform != "linux":
        raise click.ClickException(_NO_SYSTEMD)


@service.command(context_settings={"ignore_unknown_options": True})
@click.option("--print", "only_print", is_flag=True, help="Show the unit and install nothing.")
@click.option("--user", metavar="NAME", help="Whom it runs as.  [default: you]")
@click.argument("serve_options", nargs=-1, type=click.UNPROCESSED)
def install(only_print: bool, user: str | None, serve_options: tuple[str, ...]) -> None:
    """Install and start the service. SERVE_OPTIONS are those of 'skulltray serve'."""
    # Parsed now, so that a slip is reported here and not in the system's log at every boot.
    with serve.make_context("skulltray serve", list(serve_options)) as parsed:
        spec = parsed.params["camera"]
        inherited = parsed.get_parameter_source("camera") is ParameterSource.ENVIRONMENT
    camera = choose_camera(spec)
    private = inherited or (isinstance(camera, NetworkCamera) and camera.address.secret)
    options = _without_camera(serve_options) if private else serve_options
    command = [str(Path(sys.argv[0]).absolute()), "serve", *options]
    unit = unit_text(_ordinary_user(user), command, Path.cwd())
    if only_print:
        click.echo(unit, nl=False)
        if private:
            click.echo(f"The camera goes in {CAMERA_PATH}, as SKULLTRAY_CAMERA=...", err=True)
        return
    if private:
        _as_root(
            "install", "--mode=600", "/dev/stdin", str(CAMERA_PATH), text=camera_file_text(spec)
        )
    else:
        _forget_camera()
    _as_root("install", "--mode=644", "/dev/stdin", str(UNIT_PATH), text=unit)
    _as_root("systemctl", "daemon-reload")
    _as_root("systemctl", "enable", UNIT_NAME)
    _as_root("systemctl", "restart", UNIT_NAME)
    click.echo(
        "Skulltray now starts at boot. 'journalctl -u skulltray' shows its address, and "
        "'skulltray pin' the game master's PIN."
    )


@service.command()
def remove() -> None:
    """Stop and remove the service. The data folder is kept."""
    if not UNIT_PATH.exists():
        click.echo("The service is not installed.")
        return
    _as_root("systemctl", "disable", "--now", UNIT_NAME)
    _as_root("rm", str(UNIT_PATH))
    _forget_camera()
    _as_root("systemctl", "daemon-reload")
    click.echo("The service is removed. Your evenings, dice and tray are kept.")


def _without_camera(options: Sequence[str]) -> list[str]:
    return [
        word
        for before, word in pairwise(["", *options])
        if "--camera" not in (before, word.partition("=")[0])
    ]


def _forget_camera() -> None:
    if CAMERA_PATH.exists():
        _as_root("rm", str(CAMERA_PATH))


def _ordinary_user(named: str | None) -> str:
    import pwd  # Windows lacks it, and `skulltray --help` loads this module too.

    if named and named not in {each.pw_name for each in pwd.getpwall()}:
        raise click.ClickException(f"--user {named} is no user of this machine; check the name.")
    behind_sudo = os.environ.get("SUDO_USER") if os.geteuid() == 0 else None
    user = named or behind_sudo or getpass.getuser()
    if user == "root":
        raise click.ClickException(
            "The service does not run as root. Log in as an ordinary user, or name one with --user."
        )
    return user


def _as_root(*command: str, text: str | None = None) -> None:
    if not shutil.which("systemctl"):
        raise click.ClickException(_NO_SYSTEMD)
    prefix = () if os.geteuid() == 0 else ("sudo",)
    try:
        subprocess.run([*prefix, *command], input=text, text=True, check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError) as error:
        cause = getattr(error, "stderr", None) or error
        raise click.ClickException(
            f"'{' '.join(command)}' failed ({cause}). Run this as a user who may use sudo."
        ) from None
