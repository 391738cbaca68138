import pytest


@pytest.fixture
def without_extras(monkeypatch):
    """`assign` then writes no autograder, which saves loading otter."""
    monkeypatch.setattr("clue_widgets.cli.extras.find_spec", lambda name: None)
