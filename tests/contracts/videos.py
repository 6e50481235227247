"""A video made from a release's photos, which are far smaller to keep."""

import cv2

_FPS = 15


def write_throw(release):
    """The empty tray, and then the dice of `throw.jpg` sliding in and coming to rest."""
    empty, dice = (cv2.imread(str(release / name)) for name in ("empty.jpg", "throw.jpg"))
    sliding = []
    for shift in (60, 36, 18, 6):
        frame = empty.copy()
        frame[30:-30, 30 : -30 - shift] = dice[30:-30, 30 + shift : -30]
        sliding.append(frame)
    path = release / "throw.avi"
    video = cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*"MJPG"), _FPS, empty.shape[1::-1])
    for frame in [empty] * _FPS + sliding + [dice] * 3 * _FPS:
        video.write(frame)
    video.release()
    return path
