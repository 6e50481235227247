"""The table's own dice and tray: choosing, teaching, calibrating and keeping them."""

from device.rig.workshop import Workshop

__all__ = ["Workshop"]
