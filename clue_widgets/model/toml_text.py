"""TOML that people write: reading it, and finding the line that a setting is on."""

import re
import tomllib
from collections.abc import Sequence
from typing import Any

from .errors import ClueError


class Fault(ClueError):
    """A mistake in one setting. `keys` lead to it, and `row` counts into a value of many lines."""

    def __init__(self, message: str, *keys: str, row: int | None = None) -> None:
        super().__init__(message)
        self.keys, self.row = keys, row


def settings_in(text: str) -> dict[str, Any]:
    """The settings, or a ValueError whose message names the line."""
    try:
        # Text copied from a web page or a document may have no-break spaces.
        return tomllib.loads(text.removeprefix("\ufeff").replace("\xa0", " "))
    except RecursionError:
        raise ValueError("Its brackets are nested too deeply (at line 1)") from None


def line_of(text: str, keys: Sequence[str], row: int | None = None) -> int:
    """The number of the line with the last of these keys that the text has. tomllib keeps none."""
    lines, at = text.split("\n"), 0
    for depth, key in enumerate(keys):
        name = rf"\s*[\"']?{re.escape(key)}[\"']?\s*"
        is_key = re.compile(rf"(?:^|[\[{{,.]){name}[\]=.]" if depth else rf"^\s*\[*{name}[\]=.]")
        is_item = re.compile(rf"[\"']{re.escape(key)}[\"']")
        rest = [n for n in range(at, len(lines)) if not lines[n].lstrip().startswith("#")]
        patterns = (is_key, is_item) if depth else (is_key,)
        at = next((n for each in patterns for n in rest if each.search(lines[n])), at)
    if row is not None:
        opens_above = lines[at].rstrip().endswith(("'''", '"""'))
        filled = [n for n in range(at + opens_above, len(lines)) if lines[n].strip()]
        at = filled[row] if row < len(filled) else at
    return at + 1
