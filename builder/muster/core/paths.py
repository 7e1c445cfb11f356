"""Paths, as each system and its users write them."""

import os
import re
from pathlib import Path

_RESERVED = re.compile(r"(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\..*)?", re.IGNORECASE)


def real_path(path: Path) -> Path:
    """As `Path.resolve`, which raises on a link that loops. Opening the file then says what is wrong."""
    return Path(os.path.realpath(path))


def is_reserved(name: str) -> bool:
    """Whether Windows takes this file name for a device."""
    return _RESERVED.fullmatch(name) is not None
