"""Reads the user's own text files into a corpus."""

import os
import re
import warnings
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path, PurePath

import webencodings
from tqdm.utils import CallbackIOWrapper

from w2vlib.support.checks import check_whole
from w2vlib.support.opening import BOOKKEEPING, COMPRESSED, codec, decode, open_all
from w2vlib.support.waiting import progress_bar
from w2vlib.text.corpus import Corpus
from w2vlib.text.numbering import Numbering, Tokenizer

PathLike = str | os.PathLike[str]

CHUNK = 1 << 16  # bytes read at a time
CELL = r'"?(?:[^\W\d][\w ()/#-]{0,24}|\w*)"?'  # unlike prose, it never starts with a space
HEADINGS = rf'(?![\w ]* \d+,\d){CELL}([,;\t])(?=["\w])(?:{CELL}\1)*+{CELL}\s*\n'  # not "of 1,000"
NOT_TEXT = [  # what a file is, its suffixes, and how it starts
    ("a PDF", ".pdf", "%PDF-"),
    ("a Word file", ".doc .docx .odt .rtf .pages", r"\{\\rtf"),
    ("an image", ".png .jpg .jpeg .gif .webp .tif .tiff .bmp .heic .svg", ".PNG\r\n\x1a"),
    ("an archive or Office file", ".tar .tgz .xz .7z .rar .zst .epub .pptx", "PK\3\4|\x1f"),
    ("a table", ".csv .tsv .xls .xlsx .ods", HEADINGS + r"(?=.*\1).*\w \w"),
    ("JSON", ".json .jsonl .ndjson .ipynb", r'[\[\s]*\{\s*"[^"\n]*"\s*:|\[[\[\s]*"'),
    ("HTML or XML", ".html .htm .xhtml .xml", r"(?i:<(\?xml|!doctype|html|body|div|p>|\w+ \w+=))"),
    ("subtitles", ".srt .vtt .ass .ssa .sbv", r"WEBVTT|\d+\s+[\d:,.]+ --> "),
]
WAY_OUT = (
    "Save the words alone as a plain .txt file, or pass one column or field to "
    'Corpus.from_sentences, as in from_sentences(pandas.read_csv(path)["review"])'
)


def read_corpus(
    path: PathLike | Iterable[PathLike],
    min_count: int = 5,
    encoding: str = "utf-8",
    tokenizer: Tokenizer | None = None,
    progress: bool = True,
    lines: bool | None = None,
) -> Corpus:
    """Read a text file, a folder or a list of them, plain or as .gz, .bz2 or .zip.

    Words seen fewer than `min_count` times are dropped. UTF-8 and UTF-16 need no `encoding`.
    `tokenizer` is a function from a sentence to its words, such as a Chinese segmenter.
    In a folder, files that are not plain text are skipped and listed in a warning.

    Sentences end at punctuation, and at line ends unless the file is wrapped like a book. With
    `lines=True` each line is one sentence, and nothing else ends one. With `lines=False` lines
    are joined into their paragraphs. The corpus's summary says which rule was used.
    """
    check_whole("min_count", min_count)
    numbering = Numbering(tokenizer, lines)
    paths = path if isinstance(path, Iterable) and not isinstance(path, str | bytes) else [path]
    files = [found for each in paths for found in files_in(each)]
    packed = any(file.suffix.lower() in COMPRESSED for file, _ in files)
    size = 0 if packed else sum(file.stat().st_size for file, _ in files)

    skipped = []
    with progress_bar(size, "reading", "B", progress) as bar:
        for file, in_folder in files:
            with open_all(file) as members:
                for name, open_member in members.items():
                    read = partial(CallbackIOWrapper(bar.update, open_member()).read, CHUNK)
                    start = read()
                    if not (kind := kind_if_not_text(name, start, encoding)):
                        text = decode(chain([start], iter(read, b"")), name, encoding)
                        numbering.add_text(text, is_file=True)
                    elif in_folder or len(members) > 1:
                        skipped.append(f"{name} ({kind})")
                    else:
                        raise ValueError(f"{name} is {kind}, not plain text. {WAY_OUT}")
    if skipped:
        note = f"Skipped, as they are not plain text: {', '.join(skipped):.1000}. {WAY_OUT}"
        if not numbering.stream:
            raise ValueError(note)
        warnings.warn(note, stacklevel=2)

    corpus = Corpus(*numbering.finish(), min_count)
    if corpus.counts @ [word[0].isdigit() for word in corpus.words] > len(corpus.tokens) / 2:
        warnings.warn(f"This text is mostly dates and numbers. {WAY_OUT}", stacklevel=2)
    return corpus


def files_in(given: PathLike) -> list[tuple[Path, bool]]:
    """List the file, or a folder's visible files by name, each with whether it is in a folder."""
    if not isinstance(given, str | os.PathLike):
        raise TypeError(f"path must name a file or folder, or be a list of them; got {given!r:.80}")
    if not os.path.exists(name := os.path.expanduser(given)):
        raise FileNotFoundError(f"no such file or folder: {name!r:.300} (from {Path.cwd()})")
    if not os.path.isdir(name):
        return [(Path(name), False)]
    return [(file, True) for file in visible_files(Path(name), set())]


def visible_files(folder: Path, seen: set[Path]) -> Iterator[Path]:
    """Follow links too, but enter no folder twice, since links may form a loop."""
    seen.add(folder.resolve())
    for path in (folder / it for it in sorted(os.listdir(folder)) if not BOOKKEEPING.match(it)):
        if path.is_file():
            yield path
        elif path.is_dir() and path.resolve() not in seen:
            yield from visible_files(path, seen)


def kind_if_not_text(name: str, start: bytes, encoding: str) -> str | None:
    suffix = PurePath(name.lower().removesuffix(".gz").removesuffix(".bz2")).suffix
    text = webencodings.decode(start[:4096], codec(encoding))[0].lstrip(" \r\n")
    for kind, suffixes, pattern in NOT_TEXT:
        if suffix in suffixes.split() or re.match(pattern, text):
            return kind
    # A .txt file with zero bytes is probably UTF-16, so it must not be skipped.
    if suffix != ".txt" and "\0" in text:
        return "binary data (or UTF-16 that needs encoding=)"
    return None
