import pytest


@pytest.fixture(autouse=True)
def no_swallowed_errors(caplog, request):
    """The app shows and logs an unexpected error instead of raising it."""
    yield
    if "expects_error" not in request.node.name:
        assert [record.exc_text for record in caplog.get_records("call") if record.exc_info] == []
