"""Reads word-pair and analogy files, as editors and spreadsheets save them."""

import csv
import re
from collections import Counter
from pathlib import Path

from w2vlib.opening import decode, open_binary

NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?")
NOT_A_HEADING = re.compile(r"[-+]?(nan|inf\w{0,5}|\d.*)|n/?a|null|[-?]|#.*|.*\d[.,]\d.*", re.I)
SCORE_HEADING = re.compile(r"score|similarity|sim|simlex999|rating|mean|human \(mean\)", re.I)
ANALOGY_HEADING = re.compile(r"a b c (d|answer|expected)|(\D+)1 \2[2] \2[3] (\2[4]|answer)", re.I)
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u00ad\x1a"))
MOST_BYTES = 50_000_000


def read_pairs(path: Path, encoding: str = "utf-8") -> list[tuple[str, str, float]]:
    """Return `(word, word, score)` for each row. Titles and headings above the rows are skipped."""
    lines = _lines(path, encoding)
    separator = max(
        "\t;,| ", key=lambda mark: sum(_is_pair(_cells(s, mark)) for _, s in lines[:200])
    )
    rows = [(number, _cells(line, separator)) for number, line in lines]
    if not any(_is_pair(cells) for _, cells in rows):
        raise ValueError(f"{path} has no line with two words and a score, such as: cat,kitten,9.0")
    first, second, numeric = _columns([cells for _, cells in rows if _is_pair(cells)])

    def is_data(cells: list[str], line: str) -> bool:
        if len(cells) > numeric[0]:
            return any(form.fullmatch(cells[numeric[0]]) for form in (NUMBER, NOT_A_HEADING))
        return len(cells) > second and line.endswith(separator.strip(" ") or "\n")  # score left out

    start = next(i for i, (_, cells) in enumerate(rows) if is_data(cells, lines[i][1]))
    heading = rows[start - 1][1] if start else []
    named = [i for i in numeric if i < len(heading) and SCORE_HEADING.fullmatch(heading[i])]
    score = (named or numeric)[0]
    pairs = []
    for number, cells in rows[start:]:
        if cells == heading:  # repeated where two files were joined
            continue
        place = f"{path}, line {number}"
        complete = len(cells) > max(second, score) and cells[first] and cells[second]
        if not complete or not NUMBER.fullmatch(cells[score]):
            raise ValueError(f"{place}: expected two words and a score; found {cells!r:.200}")
        unnamed = "".join(cells[max(score + 1, len(heading)) :][:1])
        if separator == "," and cells[score].lstrip("-").isdigit() and unnamed.isdigit():
            raise ValueError(
                f"{place}: is {cells[score]},{unnamed} one score or two columns? "
                "Write scores with a decimal point, or give every column a heading"
            )
        pairs.append((cells[first], cells[second], float(cells[score].replace(",", "."))))
    return pairs


def read_analogies(path: Path, encoding: str = "utf-8") -> list[tuple[str, tuple[str, ...]]]:
    """Return `(section, (a, b, c, d))` for each question. A line `: name` starts a section."""
    lines = _lines(path, encoding)
    separator = max(
        "\t;,| ", key=lambda mark: sum(len(_cells(s, mark)) == 4 for _, s in lines[:200])
    )
    questions: list[tuple[str, tuple[str, ...]]] = []
    section = None
    for number, line in lines:
        cells = _cells(line, separator)
        if len(cells) != 4:
            cells = " ".join(cells).split()  # a line typed with other gaps than the rest
        if cells and cells[0].startswith(":"):
            if section is None and len(questions) == 1:
                questions.clear()  # a title that happened to have four words
            section = " ".join(cells).lstrip(": ")
        elif len(cells) == 4 and all(cells):
            if questions or not ANALOGY_HEADING.fullmatch(" ".join(cells)):
                questions.append((section or "all", tuple(cells)))
        elif questions or section is not None:
            raise ValueError(f"{path}, line {number}: expected four words; found {line!r:.200}")
    if not questions:
        raise ValueError(f"{path} has no line with four words, such as: man king woman queen")
    return questions


def _lines(path: Path, encoding: str) -> list[tuple[int, str]]:
    """Return the numbered lines that are neither blank nor `#` comments."""
    with open_binary(path) as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise ValueError(f"{path} is too long for a test set: over {MOST_BYTES:,} bytes")
    text = "".join(decode([data], path, encoding, 'or pass encoding=, such as "cp1252"'))
    lines = enumerate(re.split(r"\r*\n|\r", text.translate(INVISIBLE)), start=1)
    return [(n, line) for n, line in lines if line.strip(' \xa0\t,;|"')[:1] not in ("", "#")]


def _cells(line: str, separator: str) -> list[str]:
    if separator == " ":
        line = " ".join(line.split())
    quoted = '"' in line and line.count('"') % 2 == 0 and len(line) < csv.field_size_limit()
    reader = csv.reader([line], delimiter=separator, skipinitialspace=True)
    cells = [cell.strip() for cell in (next(reader) if quoted else line.split(separator))]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _is_pair(cells: list[str]) -> bool:
    numbers = sum(bool(NUMBER.fullmatch(cell)) for cell in cells)
    return numbers >= 1 and sum(map(bool, cells)) - numbers >= 2


def _columns(table: list[list[str]]) -> tuple[int, int, list[int]]:
    """Return the two columns of words, and the columns of numbers with those after them first."""
    kinds = Counter(
        tuple("number" if NUMBER.fullmatch(cell) else cell and "word" for cell in cells)
        for cells in reversed(table)  # so that a row beats a title in a tie
    ).most_common(1)[0][0]
    first, second = [i for i, kind in enumerate(kinds) if kind == "word"][:2]
    numeric = [i for i, kind in enumerate(kinds) if kind == "number"]
    return first, second, sorted(numeric, key=lambda i: i < second)
