import pytest

from tests.browser.servers import running


@pytest.fixture(scope="session")
def hosted(tmp_path_factory):
    with running(tmp_path_factory.mktemp("hosted"), "--prefix", "games/clue") as server:
        yield server._replace(url=f"{server.url}games/clue/")
    assert "Traceback" not in server.log.read_text()
