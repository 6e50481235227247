"""`skulltray serve`."""

import re
import signal
import sys
import threading
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import click
import segno
from wakepy import keep

from calibration.dice.sets import TaughtSet
from calibration.tray.measure import TraySetup
from device import elsewhere
from device.cameras import choose_camera
from device.cameras.choosing import kind_of, usage
from device.cli.data_option import data_option
from device.cli.options import load_dice, load_tray
from device.data_folder import DataFolder
from device.game import Game
from device.memory import share_one_heap, trim_heap
from device.pin import load_pin
from device.rig.camera_choice import DEFAULT, PHONE
from device.service import watchdog
from device.web import Addresses, Site, create_app, listen, serving

_CHECK_SECONDS = 2.0


def _origins(_context: object, _option: object, urls: tuple[str, ...]) -> tuple[str, ...]:
    for url in urls:
        if not re.fullmatch(r"https?://[\w.:\[\]-]+/?", url, re.ASCII):
            raise click.BadParameter(f"{url} is not of the form http://HOST[:PORT].")
    return tuple(url.rstrip("/").lower() for url in urls)


@click.command()
@click.option(
    "--camera",
    metavar="CAMERA",
    default="auto",
    show_default=True,
    envvar="SKULLTRAY_CAMERA",
    show_envvar=True,
    help=f"One of {usage()}. With auto, the one last picked on the page comes first.",
)
@click.option(
    "--dice",
    metavar="SET|FILE",
    callback=load_dice,
    help="Which dice are thrown.  [default: the campaign's set]",
)
@click.option(
    "--tray",
    metavar="FILE",
    type=Path,
    callback=load_tray,
    help="A file from 'skulltray calibrate'.  [default: the page's last calibration]",
)
@click.option("--host", default="0.0.0.0", show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="The port to listen on. 0 takes any free one.",
)
@click.option(
    "--phone-port",
    type=click.IntRange(0, 65535),
    help="The HTTPS port for a phone that is the camera.  [default: 8443, or any that is free]",
)
@data_option
@click.option("--allow-host", metavar="NAME", multiple=True, help="Another name to answer to.")
@click.option(
    "--allow-origin",
    metavar="URL",
    multiple=True,
    callback=_origins,
    help="A site whose pages may use the API, such as a virtual tabletop.",
)
def serve(
    camera: str,
    dice: TaughtSet | None,
    tray: TraySetup | None,
    host: str,
    port: int,
    folder: DataFolder,
    allow_host: tuple[str, ...],
    allow_origin: tuple[str, ...],
    phone_port: int | None,
) -> None:
    """Watch the tray and show each outcome on every phone."""
    share_one_heap()
    stopping = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stopping.set())
    with ExitStack() as running:
        running.enter_context(folder.claimed())
        site: Site | None = None
        # First, since a long evening's replay or a large dice set could outlast systemd's patience.
        running.enter_context(watchdog(lambda: not site or site.watcher.responsive))
        game = running.enter_context(closing(Game(folder)))
        listener = running.enter_context(listen(host, port))
        chosen = choose_camera(camera)
        addresses = Addresses(host, listener.getsockname()[1], allow_host)
        site = Site(folder, game, chosen, addresses, allow_origin)
        site.rig.restore(dice, tray)
        if kind_of(camera) == "auto":
            site.cameras.restore()
        running.enter_context(site.phone_link.available(host, phone_port))
        app = create_app(site)
        running.enter_context(elsewhere.running(site, app))
        running.enter_context(serving(app, listener))
        site.watcher.start()
        running.callback(site.watcher.stop)
        # The last in is the first out: streams must end before the server waits for its threads.
        running.callback(game.changes.close)
        # A laptop that nobody touches would go to sleep in mid-game.
        running.enter_context(keep.running(on_fail="pass"))
        _welcome(site, kind_of(camera) == "auto" and site.cameras.chosen.camera == DEFAULT)
        stand_by(site, stopping)


def _welcome(site: Site, no_camera_chosen: bool) -> None:
    addresses = site.addresses
    click.echo(_where(addresses))
    # A log may be read by others; a terminal is the game master's own.
    private = sys.stdout.isatty()
    needs_phone = site.cameras.chosen.camera == PHONE and not site.phone_link.pairing.paired
    if needs_phone and private and (invitation := site.phone_link.invitation):
        click.echo(f"Scan this with the phone that is to be the camera, or open {invitation}")
        _draw(invitation)
        click.echo(f"Players scan the code at {addresses.by_number}join")
    else:
        _draw(addresses.by_number)
        if needs_phone:
            click.echo(f"The camera phone's code is at {addresses.by_number}master/camera")
    if not addresses.reaches_phones:
        click.echo("Only this machine can reach that address.")
    if others := addresses.others:
        click.echo(f"If phones cannot open that, try {' or '.join(others)}")
    pin = load_pin(site.folder.pin).pin if private else "run 'skulltray pin'"
    click.echo(f"Game master: {addresses.by_number}master (PIN: {pin})")
    if no_camera_chosen:
        click.echo("Open that page to use a phone as the camera, or to try the demo.")
    click.echo(f"Data: {site.folder.path}. Ctrl+C stops it.")


def _where(addresses: Addresses) -> str:
    also = f" and {addresses.by_name}" if addresses.by_name else ""
    return f"Skulltray is at {addresses.by_number}{also}"


def _draw(address: str) -> None:
    if (sys.stdout.encoding or "").lower().startswith("utf"):
        segno.make_qr(address).terminal(compact=True, border=2)


def stand_by(site: Site, stopping: threading.Event) -> None:
    """Until `stopping`, tells of the changes that nothing else announces, and frees memory."""
    responsive, told = True, _where(site.addresses)
    while not stopping.wait(_CHECK_SECONDS):
        trim_heap()
        # A camera thread that is stuck in a driver cannot say so itself.
        if responsive != site.watcher.responsive:
            responsive = not responsive
            site.game.changes.announce()
        # At boot, Wi-Fi comes up after we do. A terminal that has gone must not end the game.
        with suppress(OSError):
            if (now := _where(site.addresses)) != told:
                click.echo(told := now)
