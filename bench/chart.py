"""A panel of bars for each comparison."""

import math
from pathlib import Path

from matplotlib.figure import Figure

_OURS, _THEIRS = "#c2410c", "#94a3b8"


def draw(bars: dict[str, dict[str, float]], path: Path) -> None:
    rows = math.ceil(len(bars) / 2)
    figure = Figure(figsize=(11, 2 * rows), layout="constrained")
    for number, (title, values) in enumerate(bars.items(), 1):
        panel = figure.add_subplot(rows, 2, number)
        colours = [_OURS if name == "Affray" else _THEIRS for name in values]
        drawn = panel.barh(list(values), list(values.values()), color=colours, height=0.6)
        panel.bar_label(drawn, fmt="{:,.1f}", padding=4)
        panel.set_title(title, loc="left", fontsize=10)
        panel.set_xticks([])
        panel.margins(x=0.15)
        panel.invert_yaxis()
        panel.spines[["top", "right", "bottom"]].set_visible(False)
    figure.suptitle("Shorter is better. Colyseus does no combat.", fontsize=10)
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=100)
