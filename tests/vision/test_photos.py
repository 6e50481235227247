import io
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import PIL.Image
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vision import PhotoError, decode_photo, read_photo
from vision.photos import MAX_PHOTO_BYTES, encode_jpeg

PLAIN = np.full((96, 128, 3), 90, np.uint8)
PLAIN[:48, :32] = (0, 0, 255)
PLAIN[64:, 96:] = (255, 200, 0)
# As a phone stores one: on its side, with a note to turn it.
HEIC = (Path(__file__).with_name("samples") / "on-its-side.heic").read_bytes()


def saved(kind, pixels=PLAIN, mode="RGB", turn=None, **options):
    image = PIL.Image.fromarray(pixels[:, :, ::-1]).convert(mode)
    file = io.BytesIO()
    (image if turn is None else image.transpose(turn)).save(file, kind, **options)
    return file.getvalue()


def assert_like(photo, expected):
    assert photo.pixels.shape == expected.shape
    assert photo.pixels.dtype == np.uint8
    assert photo.pixels.flags.c_contiguous
    assert cv2.absdiff(photo.pixels, expected).mean() < 4


@pytest.mark.parametrize(
    "data",
    [
        saved("JPEG"),
        saved("JPEG", progressive=True),
        saved("JPEG", mode="CMYK"),
        saved("JPEG") + b"a motion photo's video follows the picture",
        saved("JPEG", exif=b"Exif\0\0broken"),
        saved("PNG", exif=b"Exif\0\0broken"),
        saved("PNG", mode="RGBA"),
        saved("PNG", mode="P", pixels=PLAIN),
        cv2.imencode(".png", PLAIN.astype(np.uint16) * 257)[1].tobytes(),
        saved("WEBP"),
        saved("BMP"),
        saved("TIFF"),
        saved("AVIF"),
        HEIC,
    ],
    ids=range(14),
)
def test_every_kind_reads_like_the_plain_photo(data):
    photo = decode_photo(data, "a.jpg")
    assert photo.scale == 1
    assert cv2.absdiff(cv2.blur(photo.pixels, (5, 5)), cv2.blur(PLAIN, (5, 5))).mean() < 4


@pytest.mark.parametrize("depth", [np.uint8, np.uint16])
def test_grey_becomes_colour(depth):
    grey = cv2.cvtColor(PLAIN, cv2.COLOR_BGR2GRAY)
    data = cv2.imencode(".png", grey.astype(depth) * (np.iinfo(depth).max // 255))[1].tobytes()
    assert_like(decode_photo(data, "a.png"), cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR))


def test_what_is_transparent_is_white():
    data = cv2.imencode(".png", np.zeros((32, 32, 4), np.uint8))[1].tobytes()
    assert decode_photo(data, "a.png").pixels.min() == 255


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF"])
@pytest.mark.parametrize(
    ("orientation", "stored"),
    [
        (2, "FLIP_LEFT_RIGHT"),
        (3, "ROTATE_180"),
        (4, "FLIP_TOP_BOTTOM"),
        (5, "TRANSPOSE"),
        (6, "ROTATE_90"),
        (7, "TRANSVERSE"),
        (8, "ROTATE_270"),
    ],
)
def test_exif_orientation_is_applied(kind, orientation, stored):
    exif = PIL.Image.Exif()
    exif[0x0112] = orientation
    data = saved(kind, turn=PIL.Image.Transpose[stored], exif=exif)
    assert_like(decode_photo(data, "a"), PLAIN)


def test_a_real_heic_and_avif_show_the_same(shared):
    heic, avif = (read_photo(shared / "files" / name) for name in ("photo.heic", "photo.avif"))
    assert heic.pixels.shape == (1209, 907, 3)
    assert_like(heic, avif.pixels)


def test_the_name_does_not_matter(tmp_path):
    path = tmp_path / "dés à jouer 1.JPG"
    path.write_bytes(saved("PNG"))
    assert_like(read_photo(path), PLAIN)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (saved("JPEG")[:-300], "cut short"),
        (saved("JPEG", progressive=True)[:-100], "cut short"),
        (saved("JPEG")[:30], "cut short"),
        (saved("PNG")[:-80], "cut short"),
        (saved("WEBP")[:-40], "cut short"),
        (b"\0\0\0\x18ftypheic" + bytes(100), "cut short"),
        (HEIC[:-40], "cut short"),
        (saved("AVIF")[:-40], "cut short"),
        (b"shopping list", "not a photo"),
        (saved("PNG", PLAIN[:4]), "only 128 by 4"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_by_name(data, cause):
    with pytest.raises(PhotoError, match=rf"^holiday\.jpg .*{cause}"):
        decode_photo(data, "holiday.jpg")


def test_missing_and_oversized_files_and_folders_are_refused(tmp_path):
    with (tmp_path / "big.jpg").open("wb") as file:
        file.truncate(MAX_PHOTO_BYTES * 20)
    for name, cause in [("big.jpg", "over 50 MB"), ("gone.jpg", "not exist"), ("", "folder")]:
        with pytest.raises(PhotoError, match=cause):
            read_photo(tmp_path / name)


@pytest.mark.parametrize("side", [12_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    data = bytearray(saved("JPEG"))
    at = data.index(b"\xff\xc0") + 5
    data[at : at + 4] = side.to_bytes(2) * 2
    with pytest.raises(PhotoError, match="smaller JPEG"):
        decode_photo(bytes(data), "a.jpg")


@pytest.mark.parametrize(
    ("name", "options"),
    [("a.jpg", ()), ("b.jpg", (cv2.IMWRITE_JPEG_PROGRESSIVE, 1)), ("c.png", ())],
)
def test_48_megapixels_are_reduced_within_300_mb(tmp_path, name, options):
    path = tmp_path / name
    cv2.imwrite(str(path), cv2.resize(PLAIN, (8000, 6000), interpolation=0), options)
    script = (
        "import sys, pathlib, vision; photo = vision.read_photo(pathlib.Path(sys.argv[1]));"
        "peak = pathlib.Path('/proc/self/status').read_text().split('VmHWM:')[1].split()[0];"
        "print(peak, photo.pixels.shape[1] * photo.scale, photo.scale, photo.pixels[0, 0, 2])"
    )
    output = subprocess.check_output([sys.executable, "-c", script, path])
    peak_kb, width, scale, red = map(float, output.split())
    assert (width, scale) == (8000, 4)
    assert red > 250
    assert peak_kb < 300_000


@settings(max_examples=150)
@given(st.sampled_from(["JPEG", "PNG", "WEBP", "BMP", "TIFF"]), st.data())
def test_a_damaged_file_is_read_or_refused(kind, choose):
    data = bytearray(saved(kind))
    for _ in range(choose.draw(st.integers(1, 4))):
        data[choose.draw(st.integers(0, min(len(data), 400) - 1))] = choose.draw(
            st.integers(0, 255)
        )
    try:
        assert decode_photo(bytes(data), "a").pixels.shape[2] == 3
    except PhotoError as error:
        assert str(error).startswith("a ")


def test_a_jpeg_is_shrunk_but_never_enlarged():
    assert decode_photo(encode_jpeg(PLAIN, 64), "a").pixels.shape == (48, 64, 3)
    assert_like(decode_photo(encode_jpeg(PLAIN, 640), "a"), PLAIN)
