"""Whether a command may write over a file."""

from pathlib import Path

from muster import console
from muster.core.model.findings import refusal
from muster.core.text.language import t


def may_overwrite(path: Path, *, force: bool) -> bool:
    if force or not path.exists():
        return force
    if console.has_terminal():
        from muster.questionnaire.session import confirm_once

        if confirm_once(t("menu.overwrite", path=path), default=False):
            return True
    raise refusal("cli.exists-use-force", path)
