"""What Linux says that a process holds."""

import re
from pathlib import Path


def megabytes(pid, field="VmRSS"):
    """`VmRSS` is the memory held now, and `VmHWM` the most that it has been."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.search(rf"{field}:\s+(\d+) kB", status)[1]) * 1024 / 1e6


def threads(pid):
    return len(list(Path(f"/proc/{pid}/task").iterdir()))


def open_files(pid):
    return len(list(Path(f"/proc/{pid}/fd").iterdir()))
