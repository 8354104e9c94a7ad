"""Finds and opens files, compressed or not, and turns their bytes into text."""

import bz2
import codecs
import gzip
import io
import os
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import webencodings

COMPRESSED = (".gz", ".bz2", ".zip")
BOOKKEEPING = re.compile(r"(?i)(^|/)(\.[^./]|__MACOSX|desktop\.ini$|thumbs\.db$)|/$")
TOO_MUCH = "unpacks to over 100 times its size, unlike real data: if it is meant, unpack it first"


class Unpacking(io.RawIOBase):
    """Stops a small file from unpacking to gigabytes. Real text shrinks three to five times."""

    def __init__(self, stream: Any, packed: io.BufferedReader) -> None:
        self.stream, self.packed = stream, packed

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self.stream.tell() > 1e7 + 100 * self.packed.tell():
            raise ValueError(f"{self.packed.name} {TOO_MUCH}")
        return self.stream.readinto(memoryview(buffer)[: 1 << 20])


@contextmanager
def open_all(path: str | os.PathLike[str]) -> Iterator[dict[str, Any]]:
    """Map the name of each file in `path` (a zip may hold many) to a function that opens it."""
    suffix = Path(path).suffix.lower()
    with open(path, "rb") as raw:
        if suffix not in COMPRESSED:
            yield {str(path): lambda: raw}
            return
        try:
            if suffix != ".zip":
                unpack = gzip.open if suffix == ".gz" else bz2.open
                yield {str(path): lambda: io.BufferedReader(Unpacking(unpack(raw), raw))}
                return
            archive: Any = zipfile.ZipFile(raw)
            if sum(it.file_size for it in archive.infolist()) > 1e7 + 100 * os.path.getsize(path):
                raise ValueError(f"{path} {TOO_MUCH}")
            names = sorted(it for it in archive.namelist() if not BOOKKEEPING.search(it))
            yield {f"{path}/{n}": lambda n=n: io.BufferedReader(archive.open(n)) for n in names}
        except (EOFError, OSError, RuntimeError, zlib.error, zipfile.BadZipFile) as error:
            raise ValueError(f"{path} is damaged, cut short or locked: {error}") from error


@contextmanager
def open_binary(path: str | os.PathLike[str]) -> Iterator[io.BufferedReader]:
    """Open a plain, .gz, .bz2 or single-file .zip file in a `with`, as unpacked bytes."""
    with open_all(path) as files:
        if len(files) != 1:
            raise ValueError(f"{path} holds {len(files)} files, not one: unzip it first")
        yield files.popitem()[1]()


def codec(encoding: str) -> webencodings.Encoding:
    """Look an encoding up by any of Python's names for it."""
    try:
        "".encode(encoding)
    except LookupError:
        examples = "'utf-8', 'cp1252', 'latin-1', 'gbk' or 'shift_jis'"
        raise ValueError(f"encoding must be a name such as {examples}; got {encoding!r}") from None
    if codecs.lookup(encoding).name.startswith("utf-32"):  # its mark would pass for UTF-16's
        raise ValueError("UTF-32 cannot be read: save the file as UTF-8")
    return webencodings.Encoding(encoding, codecs.lookup(encoding))


def decode(chunks: Iterable[bytes], name: object, encoding: str) -> Iterator[str]:
    """Yield the text of `chunks`. A byte-order mark (UTF-8 or UTF-16) overrides `encoding`."""
    advice = "save it as UTF-8, or pass encoding='cp1252' (Western Windows), 'utf-16le' or another"
    try:
        for text in webencodings.iter_decode(chunks, codec(encoding), errors="strict")[0]:
            if "\0" in text:
                raise ValueError(f"{name} has zero bytes, unlike text: {advice}")
            yield text
    except UnicodeDecodeError as error:
        near = error.object[max(0, error.start - 20) : error.end + 20]
        raise ValueError(f"{name} is not {encoding} text near {near!r}: {advice}") from error


def shipped(folder: str) -> Path:
    """Return `data` or `notebooks`: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent.parent
    return package / folder if (package / folder).is_dir() else package.parent / folder
