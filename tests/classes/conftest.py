import pytest

import clue_widgets as clue
from tests.matches.conftest import no_swallowed_errors, server  # noqa: F401


@pytest.fixture
def room(server):  # noqa: F811
    return clue.Classroom.open(server.url)


@pytest.fixture
def students(room):
    return [clue.attend(room.link, name=name) for name in ("Ann", "Bo", "Cy")]
