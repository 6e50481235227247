"""The table's own dice, tray and camera: choosing, teaching, calibrating and keeping them."""
