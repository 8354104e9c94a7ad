"""Reads word2vec, GloVe and fastText vector files, and says where a damaged one goes wrong."""

import io
import re
import warnings
from array import array
from collections.abc import Iterator
from itertools import islice, takewhile
from os import PathLike
from pathlib import Path
from statistics import mode
from typing import IO

import numpy as np

from w2vlib.support.arrays import Array
from w2vlib.support.checks import check_whole
from w2vlib.support.memory import check_memory
from w2vlib.support.opening import codec, open_binary
from w2vlib.vectors.vectors import Vectors

CHUNK = 2**20  # bytes
NUMBER = re.compile(r"[-+]?((\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?|nan|inf)", re.I)
MARKS = {b"\xef\xbb": "utf-8-sig", b"\xff\xfe": "utf-16", b"\xfe\xff": "utf-16"}
Records = Iterator[tuple[str, bytes]]  # a word, and its numbers as float32


def load_vectors(
    path: str | PathLike[str], limit: int | None = None, encoding: str = "utf-8"
) -> Vectors:
    """Read word2vec (text or binary), GloVe or fastText `.vec` vectors, plain or compressed.

    The format is told from the content. `limit=50_000` reads only the first 50,000 words, which
    in most files are the commonest. A damaged file raises a `ValueError` that names the place.
    """
    if limit is not None:
        check_whole("limit", limit)
    path = Path(path).expanduser()
    with open_binary(path) as file:
        head = file.read(CHUNK)
    encoding = MARKS.get(head[:2]) or codec(encoding).name
    promised, dim, binary = _layout(head, encoding, path)
    wanted = min(promised, limit or promised)
    words: list[str] = []
    numbers = bytearray()  # grows with what is really there, whatever a header claims
    with open_binary(path) as file, io.TextIOWrapper(file, encoding, "replace") as text:
        if binary:
            records = _binary_records(file, dim, promised, path, encoding)
        else:
            records = _text_records(text, dim, bool(promised), path)
        for word, row in islice(records, limit):
            if len(words) % 2**14 == 0:
                size = max(len(words), wanted)
                check_memory(size * (4 * dim + 150), f"{path}: {size:,} words", "pass limit=")
            words.append(word)
            numbers += row
    count = len(words) - (words[promised:] == ["<unk>"])  # GloVe's header leaves this row out
    if promised and count != wanted:
        raise ValueError(f"{path}: the header promises {promised:,} words, but {count:,} follow")
    return _without_bad_words(words, np.frombuffer(numbers, np.float32).reshape(-1, dim), path)


def _layout(head: bytes, encoding: str, path: Path) -> tuple[int, int, bool]:
    """Return the header's count of words (0 for none), the dimension, and whether it is binary."""
    lines = re.findall(r"[^ \t\r\n][^\r\n]*", head.decode(encoding, "replace"))[:10] or ["?"]
    header = re.fullmatch(r"([1-9]\d{0,17})[ \t]+(\d{1,8})[ \t]*", lines[0])
    rows = [re.findall(r"[^ \t]+", line) for line in lines[bool(header) :]] or [["?"]]
    written = mode(len(list(takewhile(NUMBER.fullmatch, reversed(row[1:])))) for row in rows)
    promised, dim = map(int, header.groups()) if header else (0, written)
    if written < dim and (".bin" in path.name.lower() or re.search(rb"[\0-\x08]", head)):
        return promised, dim, True
    # Neither a row's number nor a heading such as "word 0 1 2" may become a word.
    numbered = all(NUMBER.fullmatch(row[0].strip('"')) for row in rows)
    if header:
        unfit = written > dim or (numbered and all(len(row) > dim + 1 for row in rows))
    else:
        counts_up = rows[0][-dim:] in ([str(i + start) for i in range(dim)] for start in (0, 1))
        unfit = numbered or (counts_up and (rows[0][0] == "word" or not rows[-1][-1].isdigit()))
    if unfit or not dim:
        raise ValueError(
            f"{path} is not a vector file: expected rows of a word and {dim or 'its'} numbers, "
            f"with no heading or row numbers, but it starts with {head[:60]!r}. "
            "For a table of another kind, read it yourself and call Vectors(words, matrix)"
        )
    return promised, dim, False


def _binary_records(file: IO[bytes], dim: int, promised: int, path: Path, encoding: str) -> Records:
    """Each is a word, a space and `dim` floats. word2vec.c adds a line feed; gensim does not."""
    longest = CHUNK + 4 * dim  # no record is longer
    data, position, count = file.read(2 * longest).partition(b"\n")[2], 0, 0
    # The last feed may be missing, but it must not stand in for a lost byte.
    fed = rb"(\s|[^\n\0]*?) (.{%d})(?:\n|(?<!\n)\Z)" % (4 * dim)
    has_feeds = re.match(fed * min(2, promised), data, re.S)
    record = re.compile(fed if has_feeds else rb"(\s|[^ \n\0]*) (.{%d})" % (4 * dim), re.S)
    while match := record.match(data, position):
        word = match[1].decode(encoding, "replace")
        if not has_feeds and "\ufffd" in word.rstrip("\ufffd"):
            break  # with no line feeds, this is the one sign that we are out of step
        yield word, match[2]
        count, position = count + 1, match.end()
        if position > longest:  # replace what is used, so that a whole record is always in hand
            data, position = data[position:] + file.read(position), 0
    if rest := data[position:].strip(b"\n"):
        problem = f"is cut short, damaged or needs encoding= at word {count + 1:,}"
        raise ValueError(f"{path} {problem}: {rest[:40]!r}")


def _text_records(file: IO[str], dim: int, has_header: bool, path: Path) -> Records:
    """Read each line from the right, since a word may be blank or hold spaces."""
    lines = ((n, line) for n, line in enumerate(file, start=1) if line.strip(" \t\n\x1a"))
    for n, line in islice(lines, has_header, None):
        word, *fields = line.encode().rsplit(None, dim)  # as bytes: only ASCII spaces part them
        if len(fields) < dim and line[0] in " \t":
            word, fields = b"", [word, *fields]
        try:
            row = array("f", [float(field.replace(b",", b".")) for field in fields])
        except ValueError:
            row = array("f")
        if len(row) != dim:
            problem = f"expected a word and {dim} numbers; found {len(row) or 'other text'}"
            raise ValueError(f"{path}, line {n:,} ({line[:40]!r}): {problem}")
        if line[-1] not in " \t\n":
            warnings.warn(f"{path}, line {n:,} has no line break: it may be cut", stacklevel=3)
        yield word.decode().lstrip(" \t"), row.tobytes()


def _without_bad_words(words: list[str], matrix: Array, path: Path) -> Vectors:
    kept: dict[str, int] = {}
    for row, word in enumerate(words):
        if word.strip(" \t\r\n"):
            kept.setdefault(word, row)
    lost = [word for row, word in enumerate(words) if kept.get(word) != row]
    garbled = [word for word in kept if "\ufffd" in word]
    doubtful = list(filter(re.compile(r"[ \t][-+.]?\d").search, kept))
    for some, fate in [
        (lost, "are blank or repeat an earlier word, and are left out"),
        (garbled, "are cut in mid-letter, or the file needs another encoding="),
        (doubtful, "hold a space and a number. They are kept, but their rows may be too long"),
    ]:
        if some:
            warnings.warn(f"{path}: {len(some):,} word(s) {fate}: {some[:5]!r:.200}", stacklevel=3)
    return Vectors(list(kept), matrix[list(kept.values())] if lost else matrix, copy=False)
