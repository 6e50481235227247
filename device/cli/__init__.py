"""The `skulltray` command."""

import sys
from importlib import import_module

import click

# Each command is the function of that name in the module of that name. They load on demand, so
# that `skulltray odds` does not wait for OpenCV.
_COMMANDS: tuple[str, ...] = (
    "serve",
    "pin",
    "backup",
    "restore",
    "read",
    "watch",
    "score",
    "calibrate",
    "teach",
    "fairness",
    "stickers",
    "odds",
    "roll",
    "doctor",
    "service",
)


class _Commands(click.Group):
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
    try:
        status = skulltray.main(prog_name="skulltray", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        status = error.exit_code
    except click.ClickException as error:
        message = " ".join(error.format_message().split())
        if isinstance(error, click.UsageError) and error.ctx:
            message += f" See '{error.ctx.command_path} --help'."
        click.echo(f"skulltray: {message}", err=True)
        status = error.exit_code
    except click.Abort:
        status = 130
    sys.exit(status)


__all__ = ["main"]
