from itertools import count, islice
from pathlib import Path

import cv2
import numpy as np
import pytest

from device.cameras import CameraError, VideoCamera, video_frames

SAMPLES = Path(__file__).with_name("samples")
"""Four seconds of FFmpeg's test pattern. The trimmed one plays the last 1.5, and the long sound
lasts 12."""


def test_every_frame_comes_at_its_video_time_with_a_small_preview(clip):
    video = video_frames(clip)
    frames = list(video)
    assert video.frame_count == 30
    assert [frame.time for frame in frames] == pytest.approx([n / 10 for n in range(30)])
    assert frames[0].preview.shape[:2] == (180, 320)
    assert frames[10].picture()[0, 0] == pytest.approx((80, 0, 255), abs=4)


def test_a_kept_picture_is_not_overwritten_by_later_frames(clip):
    kept = [frame.keep() for frame in video_frames(clip)]
    assert [picture()[0, 0, 0] for picture in kept] == pytest.approx(range(0, 240, 8), abs=4)


def test_real_clips_play_to_their_end_in_order(shared):
    for path in (shared / "clips").glob("*.mp4"):
        times = [frame.time for frame in video_frames(path)]
        assert times == sorted(set(times))
        assert len(times) > 60


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.mp4", None, "does not exist"),
        ("a.mp4", b"", "is empty"),
        ("a.mp4", b"\0\0\0\x18ftypmp42" + bytes(99), "not a video"),
        ("a.txt", b"a shopping list\n" * 999, "not a video"),
        (
            "a.jpg",
            cv2.imencode(".jpg", np.zeros((64, 64), np.uint8))[1].tobytes(),
            "single picture",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_in_one_line(tmp_path, capfd, name, data, cause):
    if data is not None:
        (tmp_path / name).write_bytes(data)
    with pytest.raises(CameraError, match=f"{name}.*{cause}"):
        video_frames(tmp_path / name)
    assert capfd.readouterr().err == ""


def test_a_video_cut_short_gives_its_frames_and_then_says_so(clip):
    clip.write_bytes(clip.read_bytes()[: clip.stat().st_size // 2])
    frames = []
    with pytest.raises(CameraError, match="cut short"):
        frames.extend(video_frames(clip))
    assert 10 < len(frames) < 20


@pytest.mark.parametrize(
    ("name", "frames"), [("trimmed.mp4", 15), ("long-sound.mp4", 40), ("long-sound.mkv", 40)]
)
def test_a_trimmed_video_or_one_with_longer_sound_is_whole(name, frames):
    assert len(list(video_frames(SAMPLES / name))) == frames


@pytest.mark.parametrize("name", ["long-sound.mp4", "long-sound.mkv"])
@pytest.mark.parametrize("padded", [False, True])
def test_such_a_video_is_still_known_when_it_is_cut_short(tmp_path, name, padded):
    data = (SAMPLES / name).read_bytes()
    (tmp_path / name).write_bytes(data[: len(data) * 6 // 10].ljust(padded * len(data), b"\0"))
    with pytest.raises(CameraError, match="cut short"):
        list(video_frames(tmp_path / name))


def test_a_real_trimmed_video_is_whole_unless_its_end_is_spoilt(shared, tmp_path):
    data = bytearray((shared / "files/trimmed.mp4").read_bytes())
    assert len(list(video_frames(shared / "files/trimmed.mp4"))) == 61
    begin = data.index(b"mdat") - 4
    size = int.from_bytes(data[begin : begin + 4])
    data[begin + size * 6 // 10 : begin + size] = bytes(size - size * 6 // 10)
    (tmp_path / "spoilt.mp4").write_bytes(data)
    with pytest.raises(CameraError, match="damaged"):
        list(video_frames(tmp_path / "spoilt.mp4"))


def test_a_codec_that_is_lacking_is_named(tmp_path, capfd):
    with pytest.raises(CameraError, match=r"av1\.mp4 is in AV1, .* H\.264"):
        video_frames(SAMPLES / "av1.mp4")
    strange = (SAMPLES / "trimmed.mp4").read_bytes().replace(b"avc", b"xyz")
    (tmp_path / "a.mp4").write_bytes(strange)
    with pytest.raises(CameraError, match="the codec 'xyz1'"):
        video_frames(tmp_path / "a.mp4")
    assert capfd.readouterr().err == ""


def test_as_a_camera_it_takes_real_time_and_each_pass_starts_again(clip, clock):
    camera = VideoCamera(clip, clock=clock)
    camera.open()
    passes = [[frame.time for frame in camera.frames()] for _ in range(2)]
    assert passes[0] == passes[1]
    assert clock.seconds == pytest.approx(100 + 2 * 2.9)


def test_frames_that_pass_during_a_slow_reading_are_dropped(clip, clock):
    frames = VideoCamera(clip, clock).frames()
    next(frames)
    clock.sleep(2.05)
    later = [(frame.time, frame.preview, frame.keep()) for frame in islice(frames, 3)]
    times, previews, pictures = zip(*later, strict=True)
    assert times == pytest.approx([2.0, 2.1, 2.2])
    assert [previews[0][0, 0, 0], pictures[0]()[0, 0, 0]] == pytest.approx([160, 160], abs=4)
    assert clock.seconds == pytest.approx(102.2)


def test_a_computer_too_slow_to_catch_up_still_gets_frames(clip, clock):
    ticks = count(0, 0.2)
    clock.monotonic = lambda: next(ticks)
    assert len(list(VideoCamera(clip, clock=clock).frames())) == 30
