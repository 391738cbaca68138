from pathlib import Path

from tests.surface import surface

RECORDED = set((Path(__file__).parent / "surface.txt").read_text("utf-8").splitlines())


def test_no_public_name_argument_or_flag_has_gone_or_moved():
    assert RECORDED - set(surface()) == set()


def test_nothing_became_public_by_accident():
    assert set(surface()) - RECORDED == set(), "If these are meant, add them to surface.txt."
