"""The report page. It holds its own styles, script and pictures, and asks for nothing else."""

from base64 import b64encode

from jinja2 import Environment, PackageLoader, StrictUndefined

from prizecrew.views.lab import replay
from prizecrew.views.lab.charts import Chart
from prizecrew.views.lab.summary import Summary

_TEMPLATES = Environment(
    loader=PackageLoader("prizecrew.views.lab"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["base64"] = lambda text: b64encode(text.encode()).decode()
_TEMPLATES.filters["kind"] = lambda chart: type(chart).__name__.lower()
_TEMPLATES.globals.update(WIDTH=replay.WIDTH, HEIGHT=replay.HEIGHT, SCALE_MU=replay.SCALE_MU)


def page(summary: Summary, charts: list[Chart], replays: list[replay.Replay], seed: int, command: str) -> str:
    template = _TEMPLATES.get_template("report.html")
    return template.render(summary=summary, charts=charts, replays=replays, seed=seed, command=command)
