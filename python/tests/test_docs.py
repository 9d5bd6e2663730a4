"""The manual's examples run, and everything public is documented."""

import doctest
import inspect
import runpy
from pathlib import Path

import pytest

import mazeway

ROOT = Path(__file__).parents[2]


def test_everything_public_has_a_docstring():
    for name in mazeway.__all__:
        thing = getattr(mazeway, name)
        members = vars(thing) if inspect.isclass(thing) else {}
        for part in [thing, *(members[key] for key in members if not key.startswith("_"))]:
            assert inspect.getdoc(part), part


def test_the_package_docstring():
    assert doctest.testmod(mazeway) == (0, 4)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "python/README.md"])
def test_the_manual(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    text = (ROOT / page).read_text(encoding="utf-8").replace("```", "")
    test = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert failed == 0 < attempted


def test_the_tour(examples, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(examples / "tour.py"))
    assert mazeway.read("route.png").shape == (21, 41)
