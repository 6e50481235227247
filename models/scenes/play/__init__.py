"""Rendered play with known throws, to fit and measure the tracker.

A `Script` says where every die and hand is at any time; `ways`, `handling` and `upsets` add to
it, and a `Film` draws it. A `Session` does all that from a seed. Places are in pixels of the
table's floor, and heights in die widths.
"""
