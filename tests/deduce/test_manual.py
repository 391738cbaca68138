import doctest
from pathlib import Path

import pytest

from clue_widgets.deduce import Notes

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["case-notes.md", "odds.md"])
def test_the_examples_run(page):
    result = doctest.testfile(str(DOCS / page), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


def test_the_sample_notes_can_be_read():
    sample = (DOCS / "case-notes.md").read_text("utf-8").split("```text")[1].split("```")[0]
    assert len(Notes.parse(sample).entries) == 4
