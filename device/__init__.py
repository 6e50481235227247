"""What runs on the Pi: cameras, the watcher, the journal, the page and the commands."""

import os

# Or a webcam takes many seconds to open on Windows. OpenCV must not have been loaded yet.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
