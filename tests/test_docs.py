"""The manual's Python examples run, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

import prizecrew

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "manual"}
    for example in examples(page):
        exec(compile(example, page.name, "exec"), names)
    assert len(names) > 2


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_manual_and_the_examples_teach_only_exported_names():
    text = "".join(page.read_text(encoding="utf-8") for page in (*PAGES, *(ROOT / "examples").glob("*.py")))
    used = set(re.findall(r"(?<![/\w])prizecrew\.(?!sqlite)(\w+)", text))
    assert len(used) > 20
    assert used <= set(dir(prizecrew))
