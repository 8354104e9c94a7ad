"""A map to explore, as one web page that needs no kernel and no network."""

import gzip
import html
import io
import json
from base64 import b64encode
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from string import Template
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure

from w2vlib.plots.embedding import Words, known_rows, scatter_groups
from w2vlib.plots.labels import label_points
from w2vlib.plots.style import PALETTE, drawing, new_figure
from w2vlib.support.arrays import Array
from w2vlib.support.checks import check_whole
from w2vlib.training.model import Model
from w2vlib.vectors.projection import MOST_FOR_TSNE, prepared, project
from w2vlib.vectors.vectors import Vectors, unit

MOST_COSINES = 10**9  # a few seconds' work: every pair of 31,622 words
IMAGE = '<img alt="{}" src="data:image/png;base64,{}" style="max-width: 100%">'
# Where scripts do not run, the frame stays hidden or is taken out, and the image before it shows.
FRAME = """<iframe title="A map of words" sandbox="allow-scripts" srcdoc="{}"
    style="display: none; width: 100%; height: 560px; border: 0"
    onload="this.style.display = 'block'; this.previousSibling?.remove()"></iframe>"""


class LiveMap:
    """What `explore_map` and `explore_training` return. End a cell with it, or `save` it.

    `words` are the words on the map, and `frames` has their points under each frame's name.
    """

    def __init__(
        self,
        frames: dict[str, Array],
        stages: Iterable[Vectors],  # one for all the frames, or one for each
        rows: list[int],  # of the words to look up: the groups', the other dots', then the rest
        groups: dict[str, list[int]],
        word: str = "",
    ) -> None:
        size = len(next(iter(frames.values())))
        places = {row: i for i, row in enumerate(rows)}  # the page's own numbers for its words
        tables = []
        for vectors in stages:
            near, cosines = _nearest(vectors, rows)
            near = [[places.setdefault(row, len(places)) for row in ten] for ten in near]
            tables.append({"near": near, "cosines": cosines})
        self.frames, self.words = frames, [vectors.words[row] for row in rows[:size]]
        points = np.array([*frames.values()]) * (1, -1)  # on a page, y runs down
        over = (0, 1) if len(tables) > 1 else 1  # epochs share one scale; projections do not
        low, high = points.min(over, keepdims=True), points.max(over, keepdims=True)
        points = 0.5 + 0.92 * (points - (low + high) / 2) / (high - low).clip(1e-30)
        self.data: dict[str, Any] = {
            "words": [vectors.words[row] for row in places],
            "frames": dict(zip(frames, points.round(5).tolist())),
            "tables": tables,
            "groups": [(name, [places[row] for row in group]) for name, group in groups.items()],
            "palette": PALETTE,
            "word": word,
        }

    def __repr__(self) -> str:
        return f"A map of {len(self.words):,} words"

    def save(self, path: str | PathLike[str]) -> None:
        """Write the map as one `.html` file, which any browser opens."""
        if Path(path).suffix.lower() not in (".html", ".htm"):
            raise ValueError(f'a map is saved as a web page, such as "map.html"; got {path}')
        Path(path).expanduser().write_text(self._page(IMAGE.format(self, self._png())), "utf-8")

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        png = self._png()
        shown = IMAGE.format(self, png) + FRAME.format(html.escape(self._page("")))
        return {"text/html": f"<div>{shown}</div>", "image/png": png, "text/plain": repr(self)}

    def _page(self, picture: str) -> str:
        # In base 64, no word can be taken for markup.
        packed = b64encode(gzip.compress(json.dumps(self.data).encode(), 4, mtime=0)).decode()
        page = Template(Path(__file__).with_suffix(".html").read_text("utf-8"))
        script = Path(__file__).with_suffix(".js").read_text("utf-8")
        return page.substitute(data=packed, script=script, picture=picture)

    def _png(self) -> str:
        self.still().savefig(png := io.BytesIO(), format="png")
        return b64encode(png.getvalue()).decode()

    @drawing()
    def still(self) -> Figure:
        """Return the picture that shows where scripts are not run."""
        name = "t-SNE" if "t-SNE" in self.frames else list(self.frames)[-1]
        points, groups = self.frames[name], dict(self.data["groups"])
        figure, ax = new_figure(10, 5.4)
        plt.close(figure)  # or the notebook would show it a second time
        ax.plot(*points.T, ".", color="#B9D3E6", markersize=4, zorder=0)
        if grouped := sum(map(len, groups.values())):
            scatter_groups(ax, points[:grouped], groups, legend="" not in groups)
        # Name the last word in each square of a grid: rarer words say more about a region.
        squares = points // (np.ptp(points, axis=0).clip(1e-9) / 7)
        named = list({tuple(square): i for i, square in enumerate(squares)}.values())
        label_points(ax, points[named], [self.words[i] for i in named])
        axis = "t-SNE {} (no units)" if name == "t-SNE" else "PC {}"
        ax.set(title=f"{self}: {name}", xlabel=axis.format(1), ylabel=axis.format(2))
        ax.set(xticks=[], yticks=[], xmargin=0.05, ymargin=0.03)
        return figure


def explore_map(
    vectors: Vectors, word: str = "", size: int = 2_000, seed: int = 0, groups: Words | None = None
) -> LiveMap:
    """Map the `size` commonest words by t-SNE and by PCA, to search, click and zoom.

    `word` is lit at first, with its ten nearest words in the whole vocabulary. `groups`, as
    `{name: words}`, are coloured, and are on the map however rare they are.
    """
    members = known_rows(vectors, groups) if groups or not isinstance(vectors, Vectors) else {}
    if not isinstance(word, str):
        raise TypeError(f"word must be one string, and more go in groups=; got {word!r:.60}")
    check_whole("size", size, 2)
    grouped = [row for rows in members.values() for row in rows]
    common = range(min(len(vectors), max(size, MOST_COSINES // len(vectors))))
    chosen = [vectors.row(word.strip())] if word.strip() in vectors else []
    rows = list(dict.fromkeys([*grouped, *common, *chosen]))
    matrix = vectors.matrix[rows[: max(size, len(grouped))]]
    frames = {"t-SNE": project(matrix, "tsne", seed=seed), "PCA": project(matrix)}
    return LiveMap(frames, [vectors], rows, members, vectors.words[chosen[0]] if chosen else word)


def explore_training(models: Sequence[Model], words: Words) -> LiveMap:
    """Map `words`, a list or `{group: list}`, at each epoch, with a slider to move through them.

    `models` is the list that `train(corpus, on_epoch=models.append)` filled. Every epoch is drawn
    on the last one's PCA plane, so a dot moves only when its vector does.
    """
    listed = isinstance(models, Sequence) and all(isinstance(it, Model) for it in models)
    epochs = [len(model.losses) for model in models] if listed else []
    if not epochs or epochs != sorted(set(epochs)):
        raise ValueError(
            "expected the models of one training, in order: set models = [], "
            "then call train(corpus, on_epoch=models.append)"
        )
    members = known_rows(models[-1].vectors(), words)
    rows = [row for group in members.values() for row in group]
    check_whole("the number of words", len(rows), 1, MOST_FOR_TSNE)
    stages = [prepared(model.vectors().matrix[rows]) for model in models]
    middle = stages[-1].mean(axis=0)
    plane = np.linalg.lstsq(stages[-1] - middle, project(stages[-1]), rcond=1e-6)[0]
    frames = {f"epoch {n}": (stage - middle) @ plane for n, stage in zip(epochs, stages)}
    return LiveMap(frames, (model.vectors() for model in models), rows, members)


def _nearest(vectors: Vectors, rows: list[int]) -> tuple[list[list[int]], list[list[int]]]:
    """Return the ten nearest rows to each of `rows`, and their cosines × 100."""
    units, count = unit(vectors.matrix), min(10, len(vectors) - 1)
    near, best = np.zeros((2, len(rows), count), int)
    for block in np.array_split(np.arange(len(rows)), 1 + len(rows) // 128):
        own, each = np.take(rows, block), np.arange(len(block))
        cosines = units[own] @ units.T
        cosines[each, own] = -np.inf
        for rank in range(count):  # ten passes take half as long as one partition
            near[block, rank] = winners = cosines.argmax(axis=1)
            best[block, rank] = np.rint(100 * cosines[each, winners])
            cosines[each, winners] = -np.inf
    return near.tolist(), best.tolist()
