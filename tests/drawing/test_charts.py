import json
import runpy
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pypdfium2
import pytest

import prizecrew
from prizecrew.views.axis import Axis

ROOT = Path(__file__).parents[2]
LONG = "The <b>Exceedingly</b> & $x^$ Long-Named " * 4
# What a browser's Python lacks, and what only a server or many workers need.
BANNED = "matplotlib scipy PIL reportlab bidi psutil loky cloudpickle distributed fastapi starlette uvicorn"
WITHOUT_THEM = f"""
import sys
sys.modules.update(dict.fromkeys({BANNED.split()}))
import prizecrew
from prizecrew.api import tractor

prizecrew.sheet("Слава (troll), الفاتح (gargoyle), 大和 (ogre)", reference=True).save("sheets.pdf")
for kind in ("svg", "pdf", "png"):
    prizecrew.odds_by_range("goblin", "volga").chart(f"odds.{{kind}}")
    tractor.odds("star-crab", "jagged-thorn", rounds=1).chart(f"tractor.{{kind}}")
prizecrew.report(prizecrew.playtest("goblin", "ibiza", battles=4, seed=1, workers=1), "playtest.html")
import prizecrew.api.prices
"""


def test_charts_and_pdfs_need_nothing_that_a_browser_lacks(tmp_path):
    script = tmp_path / "script.py"
    source = Path(prizecrew.__file__).parents[1]
    script.write_text(f"import sys; sys.path.insert(0, {str(source)!r})\n{WITHOUT_THEM}", encoding="utf-8")
    subprocess.run([sys.executable, script], cwd=tmp_path, check=True)
    openings = {".pdf": b"%PDF", ".png": b"\x89PNG", ".svg": b"<svg", ".html": b"<!doctype"}
    made = [file for file in tmp_path.iterdir() if file != script]
    assert len(made) == 8
    assert all(file.read_bytes().lstrip().startswith(openings[file.suffix]) for file in made)


@pytest.mark.parametrize(
    ("values", "ticks"),
    [([0.03, 0.97], "0 0.2 0.4 0.6 0.8 1"), ([-1.1, 1], "-1.5 -1 -0.5 0 0.5 1"), ([4, 4], "4 4.002")],
)
def test_an_axis_has_round_ticks_that_hold_its_values(values, ticks):
    axis = Axis.over(values)
    assert " ".join(map(axis.label, axis.ticks)) == ticks


@pytest.mark.parametrize(
    "chart",
    [
        lambda: prizecrew.line_chart(LONG, {LONG: [(1, 0), (1000, 1)], "b": [(5, 0.5)]}, x=LONG, y=LONG, note=LONG),
        lambda: prizecrew.line_chart(LONG, {"nothing": [], "flat": [(3, 0), (4, 0)]}, mark=(LONG, 900)),
        lambda: prizecrew.line_chart(LONG, {}),
        lambda: prizecrew.dot_chart(LONG, {LONG: [(LONG, 5, -60000, 63000, True)], "none": []}, mark=1, x=LONG),
        lambda: prizecrew.odds_by_range(f"{'W' * 55} (ibiza)", "troll").chart(),
    ],
)
def test_long_names_and_odd_figures_stay_text_and_on_the_page(chart):
    figure = chart()
    words = " ".join(ElementTree.fromstring(figure.svg()).itertext())
    assert all(word in words for word in figure.title.split())
    text = pypdfium2.PdfDocument(figure.pdf())[0].get_textpage()
    for left, bottom, right, top in map(text.get_rect, range(text.count_rects())):
        assert 0 < left < right < figure.width
        assert 0 < bottom < top < figure.height


def test_the_studys_charts_show_its_stored_figures():
    folder = ROOT / "docs" / "emp-study"
    figures = json.loads((folder / "figures.json").read_text(encoding="utf-8"))
    charts = runpy.run_path(ROOT / "examples" / "emp_study.py")["charts"](figures)
    campaigns = json.loads((folder / "campaign.json").read_text(encoding="utf-8"))
    charts |= runpy.run_path(ROOT / "examples" / "campaign_study.py")["charts"](campaigns)
    assert {name: chart.svg() for name, chart in charts.items()} == {
        file.name: file.read_text(encoding="utf-8") for file in folder.glob("*.svg")
    }
    low, high = figures["overall"]["beam_dice_interval"]
    assert f"{figures['overall']['beam_dice']:.2f} ({low:.2f} to {high:.2f})" in charts["dice.svg"].svg()
