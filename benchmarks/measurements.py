"""A measured ratio with its target, as a table row and as a bar."""

from collections.abc import Sequence
from pathlib import Path
from statistics import quantiles
from typing import NamedTuple


class Ratio(NamedTuple):
    name: str
    ours: float
    yardstick: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None

    @property
    def value(self) -> float:
        return self.ours / self.yardstick

    @property
    def margin(self) -> float | None:
        """How many times better than its target. Under 1, it is missed."""
        if self.at_least:
            return self.value / self.at_least
        return self.at_most / self.value if self.at_most else None

    @property
    def missed(self) -> bool:
        return self.margin is not None and self.margin < 1

    def row(self) -> str:
        target = f"at least {self.at_least}x" if self.at_least else f"at most {self.at_most}x"
        verdict = ["", ""] if self.margin is None else [target, "MISSED" if self.missed else "met"]
        measured = [f"{_digits(figure)} {self.unit}" for figure in (self.ours, self.yardstick)]
        return f"| {' | '.join([self.name, *measured, f'{self.value:.3g}x', *verdict])} |"


HEADING = "| figure | ours | against | ratio | target | |\n|---|--:|--:|--:|---|---|"


def percentile_99(milliseconds: list[float]) -> float:
    return quantiles(milliseconds, n=100, method="inclusive")[98]


def plot(ratios: Sequence[Ratio], path: Path) -> None:
    from matplotlib.figure import Figure

    margins = {ratio.name.replace("`", ""): ratio.margin for ratio in ratios if ratio.margin}
    figure = Figure(figsize=(10, 0.36 * len(margins) + 1.2), layout="constrained")
    axes = figure.subplots()
    colours = ["#2a7f62" if margin >= 1 else "#c0392b" for margin in margins.values()]
    bars = axes.barh(list(margins), [m - 1 for m in margins.values()], left=1, color=colours)
    axes.bar_label(bars, [f"{margin:.2f}" for margin in margins.values()], padding=3)
    axes.axvline(1, color="black", linewidth=1)
    axes.set_xscale("log", base=2)
    axes.set_xlim(min(0.5, *margins.values()) / 1.2, max(2, *margins.values()) * 1.6)
    axes.xaxis.set_major_formatter("{x:g}")
    axes.set_xlabel("times better than the target")
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110)


def _digits(figure: float) -> str:
    return f"{figure:,.0f}" if figure >= 100 else f"{figure:.3g}"
