"""Where the shipped data lives."""

from functools import cache
from pathlib import Path
from typing import Any

import tomli

_PACKAGE = Path(__file__).resolve().parent.parent


@cache
def data_folder(name: str) -> Path:
    """Data sits beside the code in a wheel, and at the top level in a checkout."""
    installed = _PACKAGE / name
    return installed if installed.is_dir() else _PACKAGE.parent.parent / name


def read_shipped(path: Path) -> dict[str, Any]:
    return tomli.loads(path.read_text(encoding="utf-8"))


def starters() -> dict[str, Path]:
    return {path.stem: path for path in sorted((data_folder("templates") / "starters").glob("*.toml"))}
