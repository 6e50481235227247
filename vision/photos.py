"""The one way a photo's bytes become pixels, whatever phone or program saved them."""

import io
import struct
import threading
import warnings
from contextlib import suppress
from dataclasses import dataclass
from math import ceil
from pathlib import Path

import cv2
import numpy as np
import PIL.Image
from PIL.ImageOps import exif_transpose

from models.pixels import Image
from vision.resizing import shrink

MAX_PHOTO_BYTES = 50_000_000
_MAX_JPEG_PIXELS = 120_000_000
# Only a baseline JPEG can be decoded at a reduced size. The rest are held whole for a moment.
_MAX_OTHER_PIXELS = 52_000_000
# libwebp's decoder keeps several whole copies.
_MAX_WEBP_PIXELS = 16_000_000
_MIN_SIDE = 16
_MAX_SIDE = 30_000
_KEPT_PIXELS = 6_000_000
_STRIP_PIXELS = 60_000
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "AVIF")
_HEIF_BRANDS = (b"heic", b"heix", b"hevc", b"hevx", b"heim", b"heis", b"mif1", b"msf1")
# As bytes 8 to 12 give them.
_BRANDS = (b"WEBP", b"avif", b"avis", *_HEIF_BRANDS)
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, TypeError, RuntimeError, struct.error)
# Several phones may upload at once, and a Pi has memory for one large photo.
_DECODING = threading.Lock()


class PhotoError(ValueError):
    """A photo cannot be used. The message names it and the remedy."""


@dataclass(frozen=True)
class Photo:
    """Upright blue-green-red `pixels`. The original is `scale` times as wide."""

    pixels: Image
    scale: float = 1.0


def read_photo(path: Path) -> Photo:
    try:
        if path.is_dir():
            raise PhotoError(f"{path} is a folder; name the photos in it.")
        with path.open("rb") as file:
            data = file.read(MAX_PHOTO_BYTES + 1)
    except FileNotFoundError:
        raise PhotoError(f"{path} does not exist; check the name.") from None
    except OSError as error:
        raise PhotoError(f"{path} cannot be opened ({error.strerror}); check the file.") from None
    return decode_photo(data, str(path))


def decode_photo(data: bytes, name: str) -> Photo:
    """`name` is only for messages: the format is told from the bytes."""
    if not data:
        raise PhotoError(f"{name} is empty; take or copy the photo again.")
    if len(data) > MAX_PHOTO_BYTES:
        raise PhotoError(f"{name} is over {MAX_PHOTO_BYTES // 10**6} MB; save a smaller JPEG.")
    with _DECODING, warnings.catch_warnings():
        # Pillow warns of odd metadata and of sizes that `_check_size` judges for itself.
        warnings.simplefilter("ignore")
        try:
            with PIL.Image.open(io.BytesIO(data), formats=_formats(data)) as image:
                _check_size(image, name)
                return _decode(image)
        except PhotoError:
            raise
        except PIL.Image.DecompressionBombError:
            raise PhotoError(f"{name} has too many pixels; save a smaller JPEG.") from None
        except _DAMAGE:
            if data.startswith((b"\xff\xd8", b"\x89PNG", b"BM", b"II*", b"MM\0*")) or (
                data[8:12] in _BRANDS
            ):
                raise PhotoError(f"{name} is cut short or damaged; copy it again.") from None
            raise PhotoError(
                f"{name} is not a photo; use a JPEG, PNG, HEIC or AVIF file."
            ) from None


def encode_jpeg(pixels: Image, long_side: int | None = None, quality: int = 88) -> bytes:
    """A JPEG of `pixels`, shrunk if they are larger than `long_side`."""
    if long_side is not None:
        pixels = shrink(pixels, long_side)
    return cv2.imencode(".jpg", pixels, (cv2.IMWRITE_JPEG_QUALITY, quality))[1].tobytes()


def _formats(data: bytes) -> tuple[str, ...]:
    if data[8:12] not in _HEIF_BRANDS:
        return _FORMATS
    # Loaded only now, as its decoder takes memory that most tables never need.
    from pi_heif import register_heif_opener

    register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    return (*_FORMATS, "HEIF")


def _check_size(image: PIL.Image.Image, name: str) -> None:
    width, height = image.size
    if image.format == "WEBP":
        limit = _MAX_WEBP_PIXELS
    elif image.format in ("JPEG", "MPO") and not image.info.get("progressive"):
        limit = _MAX_JPEG_PIXELS
    else:
        limit = _MAX_OTHER_PIXELS
    if width * height > limit or max(width, height) > _MAX_SIDE:
        raise PhotoError(
            f"{name} is {width} by {height} pixels, over the limit for its kind "
            f"({limit // 10**6} megapixels, {_MAX_SIDE} a side); save a smaller JPEG."
        )
    if min(width, height) < _MIN_SIDE:
        raise PhotoError(f"{name} is only {width} by {height} pixels; use the full-size photo.")


def _decode(image: PIL.Image.Image) -> Photo:
    width, height = image.size
    step = 1
    while width * height > _KEPT_PIXELS * step**2 and min(width, height) >= 2 * step * _MIN_SIDE:
        step *= 2
    image.draft(None, (width // step, height // step))
    image.load()
    # Loading a TIFF turns it upright, so compare areas and not widths.
    drafted = round((width * height / (image.width * image.height)) ** 0.5)
    # Spoilt metadata does not spoil a picture.
    with suppress(*_DAMAGE):
        exif_transpose(image, in_place=True)
    return Photo(_by_strips(image, max(1, step // drafted)), float(step))


def _by_strips(image: PIL.Image.Image, step: int) -> Image:
    """A strip at a time, so that each stays in the cache and a huge photo is never held twice."""
    rows = max(1, _STRIP_PIXELS // (image.width * step)) * step
    pixels = np.empty((ceil(image.height / step), ceil(image.width / step), 3), np.uint8)
    for top in range(0, image.height, rows):
        strip = _plain(image.crop((0, top, image.width, min(top + rows, image.height))))
        strip = strip.reduce(step) if step > 1 else strip
        padded = np.frombuffer(strip.tobytes("raw", "RGBX"), np.uint8).reshape(strip.height, -1, 4)
        cv2.cvtColor(padded, cv2.COLOR_RGBA2BGR, pixels[top // step : top // step + strip.height])
    return pixels


def _plain(image: PIL.Image.Image) -> PIL.Image.Image:
    """Eight-bit colour, as a viewer would show it on a white page."""
    if image.mode.startswith("I"):
        # Pillow would clip 16-bit grey to white rather than scale it.
        image = PIL.Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        page = PIL.Image.new("RGBA", image.size, "white")
        image = PIL.Image.alpha_composite(page, image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")
