import socket

from click.testing import CliRunner

from clue_widgets.cli import main
from clue_widgets.serve.notebooks import copy_out, shipped


def test_copying_notebooks_never_overwrites(tmp_path):
    sources = [shipped() / "clue.ipynb", shipped() / "step_by_step.ipynb"]
    assert list(copy_out(sources, tmp_path).values()) == ["copied", "copied"]
    (tmp_path / "clue.ipynb").write_text("my work")
    assert list(copy_out(sources, tmp_path).values()) == ["kept", "unchanged"]
    assert (tmp_path / "clue.ipynb").read_text() == "my work"


def test_a_folder_that_cannot_be_made_is_explained(tmp_path):
    (tmp_path / "file").touch()
    result = CliRunner().invoke(main, ["lab", "--dir", str(tmp_path / "file" / "inside")])
    assert (result.exit_code, "Name another folder" in result.output) == (1, True)


def test_a_busy_port_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = CliRunner().invoke(main, ["--no-browser", "--port", str(port)])
    assert (result.exit_code, f"Port {port} is in use" in result.output) == (1, True)
