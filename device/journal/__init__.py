"""What is kept on disk: events, sealed evenings, pictures and backups."""

from device.journal.backups import back_up as back_up
from device.journal.backups import restore as restore
from device.journal.journal import Journal as Journal
from device.journal.journal import Row as Row
from device.journal.pictures import Pictures as Pictures
