"""What is kept on disk: events, sealed evenings, pictures and backups."""

from device.journal.backups import back_up, restore
from device.journal.journal import Journal, Row, SealedThrow
from device.journal.pictures import Pictures

__all__ = ["Journal", "Pictures", "Row", "SealedThrow", "back_up", "restore"]
