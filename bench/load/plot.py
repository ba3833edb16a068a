"""The picture of the standard load."""

from pathlib import Path
from statistics import median

from matplotlib.figure import Figure

from bench.load.loads import Figures


def plot(runs: dict[str, list[Figures]], file: Path) -> None:
    figure = Figure(figsize=(7, 1.3 + 0.5 * len(runs)), dpi=110, layout="constrained")
    axes = figure.subplots()
    names = list(runs)
    own, redis = (
        [median(run.get(part, 0) for run in runs[name]) for name in names]
        for part in ("server µs", "redis µs")
    )
    axes.barh(names, own, 0.6, color="#2f7d5b", label="server, median")
    axes.barh(names, redis, 0.6, left=own, color="#d9a441", label="Redis, median")
    totals = [(r["server µs"] + r.get("redis µs", 0), name) for name in names for r in runs[name]]
    axes.scatter(*zip(*totals, strict=True), s=12, color="#222", zorder=3, label="each run")
    axes.invert_yaxis()
    axes.set_xlim(0, max(total for total, _ in totals) * 1.08)
    axes.set_xlabel("CPU microseconds a move, at 2,000 moves a second")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper center", ncols=3, frameon=False)
    figure.savefig(file)
