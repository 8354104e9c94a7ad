"""Runs every lesson's code with no kernel, for platforms.py: run_lessons.py [--short] [NAME ...]

With --short, for emulation, the long texts are cut, training takes two epochs by default, t-SNE
takes its fewest steps, and maps and analogies take fewer words. That shows that the code runs, not
what it learns.
"""

import json
import os
import sys
import tempfile
import time
from functools import cache, partial
from pathlib import Path

import matplotlib.pyplot as plt
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

import w2vlib as w2v

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"


def shorten():
    from sklearn.manifold import TSNE

    load_corpus, train, fit = w2v.load_corpus, w2v.train, TSNE.fit_transform

    @cache
    def short_corpus(*arguments, **options):
        corpus = load_corpus(*arguments, **options)
        if len(corpus.tokens) < 50_000:
            return corpus
        # The whole vocabulary follows, so that every word which a lesson asks for is there.
        return w2v.Corpus.from_sentences([*corpus.head(50_000).sentences(), corpus.words])

    def short_train(corpus, *arguments, epochs=None, **options):
        return train(corpus, *arguments, epochs=epochs or 2, **options)

    def short_fit(self, points):
        return fit(self.set_params(max_iter=250, angle=1.0), points)

    w2v.load_corpus, w2v.train, TSNE.fit_transform = short_corpus, short_train, short_fit
    w2v.evaluate_analogies = partial(w2v.evaluate_analogies, limit=2_000)
    explore_map = w2v.explore_map
    w2v.explore_map = lambda *given, **options: explore_map(*given, **options | {"size": 200})
    w2v.views.live_map.MOST_COSINES = 0


def failure(notebook, shell):
    """Return the first error in `notebook`, if there is one."""
    shell.reset()
    for cell in json.loads(notebook.read_bytes())["cells"]:
        if cell["cell_type"] != "code":
            continue
        with capture_output() as output:
            result = shell.run_cell("".join(cell["source"]), store_history=True)
            for number in plt.get_fignums():
                plt.figure(number).canvas.draw()
            plt.close("all")
        if not result.success and "raises-exception" not in cell["metadata"].get("tags", []):
            return output.stdout[-3000:]
    return None


def main(arguments):
    if "--short" in arguments:
        shorten()
    names = tuple(it for it in arguments if it != "--short") or ("",)
    plt.switch_backend("agg")
    shell, failed = InteractiveShell.instance(colors="nocolor"), False
    os.chdir(tempfile.mkdtemp(dir="."))
    for notebook in sorted(it for it in NOTEBOOKS.glob("*.ipynb") if it.name.startswith(names)):
        start, error = time.process_time(), failure(notebook, shell)
        verdict = "ran" if error is None else f"FAILED\n{error}"
        report = f"{notebook.name} ({time.process_time() - start:.0f} s) {verdict}"
        print(report.encode("ascii", "replace").decode(), flush=True)
        failed |= error is not None
    sys.exit(failed)


if __name__ == "__main__":
    main(sys.argv[1:])
