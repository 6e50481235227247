"""Array types shared by everything that handles pictures."""

from typing import Any

from numpy.typing import NDArray

# OpenCV's stubs blur element types, so the two names document intent rather than enforce it.
Image = NDArray[Any]
"""Bytes, height by width: grey, or with a third axis in blue, green, red order."""

Floats = NDArray[Any]
"""Floating-point values, float32 unless a docstring says otherwise."""
