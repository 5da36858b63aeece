"""Keeping patient data from other users."""

import os
import shutil
from pathlib import Path


def close_to_others(private: Path, group: str | None) -> None:
    """Make the folder. With a group, what this process goes on to write is open to that group."""
    private.mkdir(parents=True, exist_ok=True)
    if private.stat().st_uid == os.getuid():
        if group:
            shutil.chown(private, group=group)
        private.chmod(0o2770 if group else 0o700)
    if group:
        os.umask(os.umask(0) & ~0o070)
