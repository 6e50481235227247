"""Earlier releases kept the dice set in choice.json. It moves into the open campaign, once."""

import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from device.game.presets import dice_set_of
from device.game.replay import UNREADABLE, replay, snapshot_of, table_in
from device.journal import Journal
from rules.codec import patched


def move_into_campaign(choice: Path, journal: Journal) -> None:
    """Into the table as the evening began, so that no undo takes it back."""
    if not choice.exists():
        return
    settings = replay(journal)[1].table.settings
    number, stored, _ = journal.open_evening()
    with suppress(*UNREADABLE):
        if (name := json.loads(choice.read_bytes())["dice"]) != dice_set_of(settings):
            table = table_in(stored)
            table = replace(table, settings=patched(table.settings, {"dice_set": name}))
            journal.mend_opening(number, snapshot_of(table))
    choice.unlink()
