"""Each sure throw, and each later fix or withdrawal, as a log that a reader can resume."""

from device.elsewhere.feed.feed import Feed as Feed
from device.elsewhere.feed.pages import FeedEntry as FeedEntry
from device.elsewhere.feed.pages import Page as Page
from device.elsewhere.feed.pages import Standing as Standing
from device.elsewhere.feed.store import UnknownCursorError as UnknownCursorError
