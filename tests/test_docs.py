"""The manual's Python examples run, and its links lead somewhere."""

import re
from pathlib import Path

import pytest
from manual import examples

import prizecrew

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "manual"}
    for example in examples(page):
        exec(compile(example, page.name, "exec"), names)
    assert len(names) > 2


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, heading in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        assert not heading or heading in anchors(target)


def test_the_manuals_scenario_can_be_fought(tmp_path):
    (text,) = examples("scenarios.md", "toml")
    (tmp_path / "relief.toml").write_text(text, encoding="utf-8")
    assert "Huron" in str(prizecrew.battle(scenario=tmp_path / "relief.toml", seed=1))


def test_the_manual_and_the_examples_teach_only_exported_names():
    text = "".join(page.read_text(encoding="utf-8") for page in (*PAGES, *(ROOT / "examples").glob("*.py")))
    used = set(re.findall(r"(?<![/\w])prizecrew\.(?!sqlite)(\w+)", text))
    assert len(used) > 20
    assert used <= set(dir(prizecrew))
