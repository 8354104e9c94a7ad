"""The course's texts and test sets. data/gather.py prepares them when the wheel is built."""

import os
import tomllib
from pathlib import Path

import numpy as np

from w2vlib.support.checks import check_choice, check_whole
from w2vlib.support.opening import shipped
from w2vlib.text.corpus import Corpus
from w2vlib.text.files import read_corpus

CORPORA = ("classroom", "toy", "wikipedia", "speeches", "text8")


def load_corpus(
    name: str = "classroom", min_count: int | None = None, years: tuple[int, int] | None = None
) -> Corpus:
    """Load one of the course's texts.

    `"toy"` is 50 short sentences, `"wikipedia"` is English Wikipedia, `"speeches"` is the State
    of the Union addresses, and `"classroom"` is those two shuffled together; these three keep
    each paragraph as one sentence, and drop numbers. `"text8"` is a 31 MB download, made once.
    `min_count` defaults to 5, and to 1 for the toy. `years=(1790, 1899)` keeps the speeches of
    those years, the first and last included.
    """
    check_choice("name", name, CORPORA)
    if min_count is None:
        min_count = 1 if name == "toy" else 5
    check_whole("min_count", min_count)
    if years is not None and (name != "speeches" or np.shape(years) != (2,)):
        raise ValueError('years must be used as in load_corpus("speeches", years=(1790, 1899))')
    if name == "toy":
        lines = (shipped("data") / "toy.txt").read_text("utf-8").splitlines()
        return Corpus.from_sentences(lines, min_count)
    if name == "text8":
        return read_corpus(download("text8"), min_count)

    with np.load(gathered("classroom.npz")) as text:
        words, stream, year = str(text["words"]).split(), text["stream"], text["year"]
    if name != "classroom":
        stream, year = (it[(year > 0) == (name == "speeches")] for it in (stream, year))
    if years is not None:
        for each in years:
            check_whole("each of years", each, 0)
        stream = stream[(years[0] <= year) & (year <= years[1])]
        if not len(stream):
            raise ValueError(f"no speech in {years=}: they run from {year.min()} to {year.max()}")
    return Corpus(words, stream, "", min_count)


def write_sample_text(language: str = "fr", path: str | os.PathLike[str] | None = None) -> Path:
    """Write Wikipedia's summaries in `"fr"`, `"es"` or `"en"` as a text file; return its path.

    The default path is `wikipedia_fr.txt` or its like. A different file is never overwritten.
    """
    check_choice("language", language, ("fr", "es", "en"))
    path = Path(f"wikipedia_{language}.txt" if path is None else path).expanduser()
    content = gathered(f"wikipedia_{language}.txt").read_bytes()
    if path.exists() and not content.startswith(path.read_bytes()):
        raise FileExistsError(f"{path} already holds another text: choose another path")
    path.write_bytes(content)
    return path


def word_groups() -> dict[str, list[str]]:
    """Return model-labelled groups of common English words, to pass to `plot_embedding`."""
    return tomllib.loads((shipped("data") / "word_groups.toml").read_text("utf-8"))


def source_path(name: str) -> Path:
    """Return the path of a test set, such as `"wordsim353"` or `"google"`."""
    return gathered(Path(sources()[name]["file"]).name)


def sources() -> dict[str, dict[str, str]]:
    return tomllib.loads((shipped("data") / "sources.toml").read_text("utf-8"))


def gathered(name: str) -> Path:
    path = shipped("data") / "gathered" / name
    if not path.exists():
        raise FileNotFoundError(
            f"{path} is missing. Install the course again, which gathers it: in its folder, run "
            "`uv sync --reinstall-package w2vlib` or `pip install -e .`"
        )
    return path


def download(name: str) -> Path:
    import pooch

    source = sources()[name]
    folder = Path(os.environ.get("W2VLIB_DATA") or pooch.os_cache("w2vlib")).expanduser()
    file = folder / source["url"].rpartition("/")[2]
    try:
        pooch.retrieve(source["url"], source["sha256"], file.name, folder, progressbar=True)
    except (OSError, ValueError) as error:
        raise FileNotFoundError(
            f"could not download {name}. Fetch {source['url']} some other way and save it as "
            f"{file}. The cause: {error}"
        ) from error
    return file
