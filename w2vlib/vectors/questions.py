"""Reads word-pair and analogy files. A line is a row, a heading or a comment, or else an error."""

import csv
import re
from pathlib import Path
from statistics import mode

from w2vlib.support.opening import decode, open_binary

Columns = tuple[str | int, ...] | list[str | int]
Row = list[str]
MOST_BYTES = 50_000_000
NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?", re.I)
PAIR = [r"(.*word|w|term).?[1a]|first", r"(.*word|w|term).?[2b]|second"]
SCORE = [r"((score|sim|similarity|relatedness|simlex999|rating|mean|average|human|gold)[\W_]*)+"]
ANALOGY = [r"a|word.?1", r"b|word.?2", r"c|word.?3", r"d|word.?4|target|answer|expected"]


def read_pairs(path: Path, columns: Columns, encoding: str) -> tuple[list[Row], str | int]:
    """Return `[word, word, score]` for each row, and the heading or position of the score."""
    table = _read_table(path, encoding)
    start, top = min(table.items())
    places = _chosen(columns, top, 3)
    scored = NUMBER.fullmatch(_pick(top, places or [0, 1, 2])[2])
    named = _named(top, PAIR) or _named(top[2:], SCORE)
    heading = table.pop(start) if (named and not scored) or set(columns) & set(top) else []
    places = places or _pair_columns(heading, list(table.values()))
    if not places:
        raise _error(path, start, top, "which columns hold the two words and the score?")
    pairs = []
    for line, cells in table.items():
        first, second, score = _pick(cells, places)
        too_long = heading and any(cells[len(heading) :])  # as a decimal comma would make it
        if not (first and second and NUMBER.fullmatch(score)) or too_long:
            raise _error(path, line, cells, f"expected two words and a score in columns {places}")
        pairs.append([first, second, score.replace(",", ".")])
    return pairs, _pick(heading, places)[2] or places[2]


def _pair_columns(heading: Row, rows: list[Row]) -> list[int]:
    """Find the two words and the score, or nothing if the layout can mean more than one thing."""
    if heading:
        named = _named(heading, PAIR + SCORE)
        if len(named) == 3:
            return named
        labelled = [place for place, label in enumerate(heading) if label]
        if len(labelled) == 3:
            return labelled
        return [0, 1, 2] if _named(heading, SCORE) == [2] else []
    numbers = mode(tuple(i for i, it in enumerate(row) if NUMBER.fullmatch(it)) for row in rows)
    words = {i for row in rows for i, cell in enumerate(row) if cell and i not in numbers}
    if (len(words), len(numbers)) == (2, 1):
        return [*sorted(words), *numbers]
    fractions = {i for row in rows for i, it in enumerate(row) if re.match(r"-?\d*[.,]0*[1-9]", it)}
    if numbers == (2,) or (numbers[:3] == (2, 3, 4) and fractions == {2}):
        return [0, 1, 2]  # then remarks or, as in RareWords, each rater's whole number
    tagged = numbers == (3,) and all(len(_pick(row, [2])[0]) < 2 for row in rows)
    return [0, 1, 3] if tagged else []  # as in SimVerb, with a letter for the part of speech


def read_analogies(path: Path, columns: Columns, encoding: str) -> list[Row]:
    """Return `[a, b, c, d, section]` for each question. A line `: name` starts a section."""
    table = _read_table(path, encoding)
    top = table[min(table)]
    named = _named(top, ANALOGY)
    heading = top if len(named) == 4 or set(columns) & set(top) else []
    places = _chosen(columns, top, 4) or (named if heading else [0, 1, 2, 3])
    questions, section = [], "all"
    for line, cells in table.items():
        words = _pick(cells, places)
        if re.match(r":( |$)", cells[0]) or (cells[0].startswith(":") and not all(words)):
            section = " ".join(cells).strip(": ")
        elif not all(words) or (any(cells[max(4, len(heading)) :]) and not columns):
            raise _error(path, line, cells, "expected four words")
        elif cells != heading:
            questions.append([*words, section])
    return questions


def _chosen(columns: Columns, top: Row, size: int) -> list[int]:
    """Return the positions of the user's `columns`, which may be headings in the `top` row."""
    places = [top.index(it) if it in top else it for it in columns]
    found = [place for place in places if isinstance(place, int) and place >= 0]
    if columns and not len(places) == len(set(found)) == size:
        raise ValueError(f"the file starts {top!r:.300}: {columns!r} are not {size} of its columns")
    return found


def _named(heading: Row, names: list[str]) -> list[int]:
    """Return the columns whose headings match `names`, or nothing if any name is missing."""
    found = [[i for i, it in enumerate(heading) if re.fullmatch(name, it, re.I)] for name in names]
    return sum(found, []) if all(found) else []


def _pick(cells: Row, places: list[int]) -> Row:
    return [cells[place] if place < len(cells) else "" for place in places]


def _error(path: Path, line: int, cells: Row, problem: str) -> ValueError:
    return ValueError(
        f"{path}, line {line:,} reads as {cells!r:.300}: {problem}\nPart cells with tabs or "
        "commas, start a title with '# ', or pass columns= with headings or positions from 0"
    )


def _read_table(path: Path, encoding: str) -> dict[int, Row]:
    """Cut lines at the first of tab ; | and , that half of them hold twice, or else at spaces."""
    with open_binary(path) as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise ValueError(f"{path} is too long for a test set: over {MOST_BYTES:,} bytes")
    text = "".join(decode([data], path, encoding))
    numbered = enumerate(re.split(r"\r*\n|\r", re.sub("[\ufeff\u200b\xad\x1a]", "", text)), 1)
    lines = {n: line for n, line in numbered if not re.fullmatch(r'[\s,;|"]*(#+ .*)?', line)}
    sample = [line for line in lines.values() if not line.startswith(":")][:200]
    marks = (it for it in "\t;|," if 2 * sum(line.count(it) > 1 for line in sample) >= len(sample))
    separator = next(marks, " ")
    table = {n: _cells(line, separator) for n, line in lines.items()}
    # "#tag" may be a word, so without a space after the # only a short line is a comment.
    table = {n: cells for n, cells in table.items() if any(cells[2:]) or cells[0][:1] != "#"}
    if not table:
        raise ValueError(f"{path} has no rows: it is empty, or holds only comments")
    return table


def _cells(line: str, separator: str) -> Row:
    line = " ".join(line.split()) if separator == " " else line
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:  # a quotation mark that is never closed is part of its cell
        cells = line.split(separator)
    return [cell.strip() for cell in cells]
