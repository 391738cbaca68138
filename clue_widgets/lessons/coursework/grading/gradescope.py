"""An otter-grader autograder for Gradescope, and the plugin that marks inside it.

Its tests run beside the student's code, so they check only each answer's form. The plugin holds
the key in otter's own process, and marks once that code has ended.
"""

import json
import sys
import tempfile
import zipfile
from importlib.metadata import requires
from pathlib import Path
from typing import Any

import msgspec
from otter.generate import main as generate
from otter.plugins import AbstractOtterPlugin
from otter.run.run_autograder.utils import OtterRuntimeError
from otter.test_files import TestCase, TestCaseResult

from ....model.errors import ClueError
from ....serve.notebooks import PACKAGE
from ..handout import variable
from ..key import KEY_FILE, Key, load_key
from ..parts import lettered
from .feedback import said
from .marks import marked, outcome_of
from .owners import Owners
from .recorder import CELL_SECONDS, Recording, read_recording, with_recorder
from .sorting import origin, refusal
from .submissions import read_submissions

_PUBLIC = "The public tests say only that your answers can be read. Marks come later."
_TEST = """\
from otter.test_files import test_case

from clue_widgets.lessons import check_form

OK_FORMAT = False
name = "Part {letter}"


@test_case(name="The answer can be read", points=0)
def test_form({variable}):
    verdict = check_form({variable}, "{form}")
    assert verdict, verdict
"""


def autograder(key: Key) -> bytes:
    """The zip to upload. It carries this package, which Gradescope could not otherwise install."""
    needs = [each for each in requires("clue-widgets") or [] if "extra ==" not in each]
    config = {"plugins": [f"{__name__}.Marker"], "show_hidden": True}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for letter, part in lettered(key.handouts[0].parts).items():
            test = _TEST.format(letter=letter, variable=variable(letter), form=part.form)
            (folder / f"{letter}.py").write_text(test)
        (folder / "requirements.txt").write_text("\n".join(needs))
        (folder / "config.json").write_text(json.dumps(config))
        generate(
            tests_dir=name,
            output_path=str(folder / "autograder.zip"),
            config=str(folder / "config.json"),
            requirements=str(folder / "requirements.txt"),
            no_environment=True,
            python_version=f"{sys.version_info.major}.{sys.version_info.minor}",
        )
        with zipfile.ZipFile(folder / "autograder.zip", "a", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(KEY_FILE, msgspec.json.encode(key))
            for path in sorted(PACKAGE.rglob("*")):
                inside = path.relative_to(PACKAGE.parent)
                if path.is_file() and not {"__pycache__", "notebooks"} & {*inside.parts}:
                    archive.write(path, inside)
        return (folder / "autograder.zip").read_bytes()


class Marker(AbstractOtterPlugin):  # type: ignore[misc]
    """Otter calls these three methods in turn, from the submission's folder."""

    def before_grading(self, config: Any) -> None:
        """Take the key off the disk, and find the student."""
        source = Path(config.autograder_dir, "source")
        owners = Owners(load_key(source).handouts)
        (source / KEY_FILE).unlink()
        self._path = source / "recording.json"
        try:
            (self._submission,) = read_submissions(Path(self.submission_path))
        except ClueError:
            raise OtterRuntimeError("Hand in the notebook: the file that ends in .ipynb.") from None
        if refused := refusal(self._submission, owners):
            raise OtterRuntimeError(refused.note)
        user = (self.submission_metadata.get("users") or [{}])[0]
        accounts = (str(user.get(field) or "") for field in ("sid", "email"))
        senders = owners.numbered(*accounts) or owners.named(user.get("name") or "")
        if not (handout := owners.of(self._submission, senders)):
            raise OtterRuntimeError("This is not a notebook that was handed out for this work.")
        self._problem, self._remarks = handout.problem, origin(self._submission, handout, owners)

    def before_execution(self, submission: Any) -> Any:
        """The notebook that is run."""
        names = [variable(letter) for letter in lettered(self._problem.parts)]
        return with_recorder(self._submission.code, names, self._path, CELL_SECONDS)

    def after_grading(self, results: Any) -> None:
        """Add to each part a test that stays hidden until the grades are published."""
        answers, remarks = outcome_of(read_recording(self._path) or Recording())
        results.set_output(" ".join([_PUBLIC, *(r.note for r in [*self._remarks, *remarks])]))
        for letter, mark in marked(self._problem, answers or {}).items():
            if test := results.results.get(f"Part {letter}"):
                told = f"{said(mark)}\n{mark.part.solution}"
                case = TestCase("The answer is right", None, True, mark.part.points, told, None)
                test.test_cases.append(case)
                test.test_case_results.append(TestCaseResult(case, told, bool(mark.verdict)))
