"""Sources of frames, behind one interface."""

import os

import cv2

from device.cameras.camera import Camera as Camera
from device.cameras.camera import CameraError as CameraError
from device.cameras.choosing import choose_camera as choose_camera
from device.cameras.demo import DemoCamera as DemoCamera
from device.cameras.video import VideoCamera as VideoCamera
from device.cameras.video import video_frames as video_frames

# OpenCV and FFmpeg would add their own lines to each of our one-line errors.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
cv2.setLogLevel(0)
# A frozen webcam otherwise blocks each read for ten seconds.
os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "3")
