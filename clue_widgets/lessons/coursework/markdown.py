"""Plain text in Markdown, for a notebook or for text2qti."""

import re

# Marks anywhere, the start of a list or heading, and what would be set as a dash or an ellipsis.
_MARKS = re.compile(r"[\\`*_\[\]{}<>&#|~$]|^[-+=]|^\d(?=\d*[.)] )|-(?=-)|\.(?=\.)")


def paragraphs(text: str) -> str:
    """Each line as a paragraph that shows just what was typed."""
    lines = filter(None, map(str.strip, text.splitlines()))
    return "\n\n".join(_MARKS.sub(_reference, line) for line in lines)


def _reference(mark: re.Match[str]) -> str:
    # MathJax would pair two dollar signs, unless each is in an element of its own.
    return "<span>&#36;</span>" if mark[0] == "$" else f"&#{ord(mark[0])};"
