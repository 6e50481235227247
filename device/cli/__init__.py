"""The `skulltray` command."""

import io
import re
import sys
from importlib import import_module
from pathlib import PurePath

import click

from device.systems import loading_fault

# Each command is the function of that name in the module of that name. They load on demand, so
# that `skulltray odds` does not wait for OpenCV.
_COMMANDS: tuple[str, ...] = (
    "serve",
    "pin",
    "backup",
    "restore",
    "salvage",
    "read",
    "watch",
    "score",
    "calibrate",
    "teach",
    "fairness",
    "stickers",
    "odds",
    "roll",
    "spells",
    "doctor",
    "service",
)

# The errors whose messages are for users, by their modules, which also load only on demand.
_REFUSALS = {
    "calibration.stored": "CalibrationError",
    "device.cameras.camera": "CameraError",
    "device.checkup": "CheckupError",
    "device.data_folder": "StorageError",
    "device.web.server": "ListenError",
    "vision.photos": "PhotoError",
    "vision.video.recording.file": "RecordingError",
}


def refusals() -> tuple[type[Exception], ...]:
    return tuple(getattr(sys.modules[m], name) for m, name in _REFUSALS.items() if m in sys.modules)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except refusals() as error:
            raise click.ClickException(str(error)) from None

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"device.cli.{cmd_name}"), cmd_name)
        return command


@click.group(cls=_Commands)
@click.version_option(package_name="skulltray")
def skulltray() -> None:
    """Read real dice with a camera and show the outcome on every phone."""


def main() -> None:
    """Run the command, with every refusal as one line on standard error."""
    # Or output to a file or a pipe is in a code page that has no skull or minus sign.
    if sys.platform == "win32" and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        status = skulltray.main(prog_name="skulltray", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        status = error.exit_code
    except click.ClickException as error:
        message = " ".join(_without_passwords(error.format_message()).split())
        if isinstance(error, click.UsageError) and error.ctx:
            message += f" See '{error.ctx.command_path} --help'."
        click.echo(f"skulltray: {message}", err=True)
        status = error.exit_code
    except ImportError as error:
        click.echo(f"skulltray: {loading_fault(error.name or 'A library', error)}", err=True)
        status = 1
    except click.Abort:
        status = 130
    sys.exit(status)


def _without_passwords(message: str) -> str:
    """A camera's address that was typed in the wrong place is quoted by the refusal."""
    for word in sys.argv[1:]:
        if found := re.search(r"(?is)(?:https?|rtsp):/+(.*[@=].*)", word):
            # As a path, its doubled and final slashes are gone.
            for spelling in found[1], str(PurePath(found[1])), repr(found[1])[1:-1]:
                message = message.replace(spelling, "...")
    return message
