"""Comparing what is written today with a frozen sample."""


def keeps(written, frozen):
    """Whether all that was frozen is still written. New fields may join it."""
    if isinstance(frozen, dict):
        return all(key in written and keeps(written[key], each) for key, each in frozen.items())
    if isinstance(frozen, list):
        return len(written) == len(frozen) and all(map(keeps, written, frozen))
    return written == frozen
