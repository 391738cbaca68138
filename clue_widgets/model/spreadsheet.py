"""Keeps typed text from being run as a formula."""

import re


def inert(cell: object) -> object:
    """A cell that a spreadsheet shows as text, even one that splits lines at semicolons."""
    if not isinstance(cell, str):
        return cell
    return re.sub(r"(^|;)(?=[\s\"]*[-=+@＝＋－＠])", r"\1'", cell)
