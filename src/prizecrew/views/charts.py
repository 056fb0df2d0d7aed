"""The look that every chart shares. Figures are made without pyplot, so they are safe in a server and need no screen.

figure, axes = new_chart("Odds against Power", x="Power", y="Chance")
axes.plot(powers, chances, label=literal(name))
percent(axes.yaxis)
save(path, render(figure, path))
"""

from io import BytesIO
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from prizecrew.errors import unknown

# Okabe and Ito's colours, which stay distinct under the common kinds of colour blindness.
COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000"]
MUTED = "#6B7280"
FORMATS = ("png", "svg", "pdf")


def literal(text: str) -> str:
    """A user's text, kept from being read as Matplotlib's mathematics."""
    return text.replace("$", r"\$")


def new_chart(title: str, *, x: str = "", y: str = "", size: tuple[float, float] = (8, 4.5)) -> tuple[Figure, Axes]:
    """One styled pair of axes. `size` is in inches."""
    figure = Figure(figsize=size, dpi=150, layout="constrained")
    axes = figure.add_subplot()
    style(axes, title, x=x, y=y)
    return figure, axes


def style(axes: Axes, title: str, *, x: str = "", y: str = "") -> None:
    """Give the shared look to axes, such as each panel of a larger figure."""
    axes.set_title(literal(title), loc="left", fontweight="bold", wrap=True)
    axes.set_xlabel(literal(x))
    axes.set_ylabel(literal(y))
    axes.set_prop_cycle(color=COLOURS)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set_color(MUTED)
    axes.tick_params(color=MUTED)
    axes.grid(color="#E5E7EB")
    axes.set_axisbelow(True)


def percent(axis: Axis) -> None:
    """Label fractions of 1 as percentages."""
    axis.set_major_formatter(PercentFormatter(1))


def chart_format(name: str | Path) -> str:
    """The format that a file name, or a bare "svg", asks for. Call it before long work, to refuse a bad name early."""
    kind = Path(name).name.rpartition(".")[2].lower()
    if kind not in FORMATS:
        raise unknown("chart format", kind, FORMATS)
    return kind


def render(figure: Figure, name: str | Path = "png") -> bytes:
    """The picture, in the format of `name`, for the caller to save or serve."""
    picture = BytesIO()
    figure.savefig(picture, format=chart_format(name))
    return picture.getvalue()
