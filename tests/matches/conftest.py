import pytest

import clue_widgets as clue
from tests.app.conftest import no_swallowed_errors  # noqa: F401
from tests.matches.hosting import hosting


@pytest.fixture
def server(tmp_path, request):
    with hosting(tmp_path, **getattr(request, "param", {})) as hosted:
        yield hosted


@pytest.fixture
def table(server):
    """Deal 7 with four people. White, who is Cy, is to roll, and will throw 1 and 5."""
    match = clue.Match.open(server.url, seed=7)
    seats = [clue.join(match.link, name=name) for name in ("Ann", "Bo", "Cy", "Di")]
    return match, {seat.character: seat for seat in seats}
