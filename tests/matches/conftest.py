import pytest

import clue_widgets as clue
from tests.matches.hosting import hosting


@pytest.fixture
def server(tmp_path):
    with hosting(tmp_path) as hosted:
        yield hosted


@pytest.fixture
def table(server):
    """Deal 7 with four people. White, who is Cy, is to roll, and will throw 1 and 5."""
    match = clue.Match.open(server.url, seed=7)
    seats = [clue.join(match.link, name=name) for name in ("Ann", "Bo", "Cy", "Di")]
    return match, {seat.character: seat for seat in seats}


@pytest.fixture(autouse=True)
def no_swallowed_errors(caplog):
    yield
    assert [record.exc_text for record in caplog.get_records("call") if record.exc_info] == []
