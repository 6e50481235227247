"""Sources of frames, behind one interface."""

import os

import cv2

from device.cameras.camera import Camera, CameraError
from device.cameras.choosing import choose_camera
from device.cameras.demo import DemoCamera
from device.cameras.video import VideoCamera, video_frames

# OpenCV and FFmpeg would add their own lines to each of our one-line errors.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
cv2.setLogLevel(0)
# A frozen webcam otherwise blocks each read for ten seconds.
os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "3")

__all__ = ["Camera", "CameraError", "DemoCamera", "VideoCamera", "choose_camera", "video_frames"]
