import hashlib
import io
import threading
import zipfile
from collections import Counter
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from w2vlib import load_corpus, read_corpus, write_sample_text
from w2vlib.support.opening import shipped
from w2vlib.text import datasets


def test_the_toy_is_its_file():
    lines = (shipped("data") / "toy.txt").read_text("utf-8").splitlines()
    assert list(load_corpus("toy").sentences()) == [line.split() for line in lines]


def test_the_classroom_is_wikipedia_and_the_speeches():
    def counted(name):
        corpus = load_corpus(name, min_count=1)
        return Counter(dict(zip(corpus.words, corpus.counts.tolist())))

    classroom = counted("classroom")
    assert classroom == counted("wikipedia") + counted("speeches")
    assert 3.2e6 < classroom.total() < 3.4e6
    assert all(classroom[markup] < 5 for markup in ("ref", "nbsp", "http", "px", "infobox"))


@pytest.mark.parametrize(
    ("name", "checksum"),
    [
        ("classroom", "9efcbaec08fa8fa4"),
        ("wikipedia", "6870b68456335c82"),
        ("speeches", "d6c5204478ecda5b"),
    ],
)
def test_the_tokens_are_those_of_release_0_1(name, checksum):
    """Stored results and students' saved vectors rest on these tokens and their numbers."""
    corpus = load_corpus(name)
    content = " ".join(corpus.words).encode() + corpus.tokens.tobytes() + corpus.starts.tobytes()
    assert hashlib.sha256(content).hexdigest().startswith(checksum)


def test_years_include_both_ends():
    def speeches(*years):
        return load_corpus("speeches", 1, years=years or None)

    # Washington's first two addresses, and the one that follows Pearl Harbor.
    assert "carolina" in speeches(1790, 1790).index and len(speeches(1790, 1790).tokens) < 2600
    assert "pearl" in speeches(1942, 1942).index and "pearl" not in speeches(1941, 1941).index
    parts = speeches(1790, 1899), speeches(1900, 1900), speeches(1901, 3000)
    assert sum(len(part.tokens) for part in parts) == len(speeches().tokens)
    assert all(part.counts.min() == 1 for part in parts)


@pytest.mark.parametrize(
    ("name", "years", "why"),
    [
        ("classroom", (1790, 1900), '"speeches"'),
        ("speeches", 1900, r"years=\(1790, 1899\)"),
        ("speeches", ("1790", "1900"), "whole number"),
        ("speeches", (1900, 1790), "from 1790 to 2026"),
    ],
)
def test_wrong_years(name, years, why):
    with pytest.raises((TypeError, ValueError), match=why):
        load_corpus(name, years=years)


def test_missing_data_says_what_to_do(tmp_path, monkeypatch):
    monkeypatch.setattr(datasets, "shipped", lambda _: tmp_path)
    with pytest.raises(FileNotFoundError, match="Install the course again"):
        load_corpus()


@pytest.mark.parametrize(("language", "commonest"), [("fr", "de"), ("es", "de"), ("en", "the")])
def test_sample_text(tmp_path, language, commonest):
    path = write_sample_text(language, tmp_path / "sample.txt")
    assert write_sample_text(language, path) == path
    assert read_corpus(path, progress=False).words[0] == commonest


def test_sample_text_never_overwrites_another(tmp_path):
    (tmp_path / "mine.txt").write_text("my thesis")
    with pytest.raises(FileExistsError):
        write_sample_text("fr", tmp_path / "mine.txt")
    assert (tmp_path / "mine.txt").read_text() == "my thesis"


def test_a_misspelt_name_lists_the_choices():
    with pytest.raises(ValueError, match="'classroom', 'toy'"):
        load_corpus("wiki")


@pytest.mark.parametrize("name", ["wordsim353", "simlex999", "google"])
def test_the_test_sets_are_the_published_files(name):
    content = datasets.source_path(name).read_bytes()
    assert hashlib.sha256(content).hexdigest() == datasets.sources()[name]["sha256"]


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A loopback server that stands in for text8's home."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("text8", " otter naps" * 6)
    whole = buffer.getvalue()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests += 1
            self.send_response(200)
            self.send_header("Content-Length", str(len(whole)))
            self.end_headers()
            self.wfile.write(server.body)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.body, server.requests = whole, 0
        url = f"http://127.0.0.1:{server.server_port}/text8.zip"
        source = {"url": url, "sha256": hashlib.sha256(whole).hexdigest()}
        monkeypatch.setattr(datasets, "sources", lambda: {"text8": source})
        monkeypatch.setenv("W2VLIB_DATA", str(tmp_path))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_text8_is_downloaded_once(server):
    for _ in range(2):
        assert list(load_corpus("text8").sentences()) == [["otter", "naps"] * 6]
    assert server.requests == 1


@pytest.mark.parametrize("damage", [lambda body: body[:50], lambda body: body[::-1]])
def test_a_broken_download_leaves_nothing(server, tmp_path, damage):
    server.body = damage(server.body)
    with pytest.raises(FileNotFoundError, match="could not download"):
        load_corpus("text8")
    assert list(tmp_path.iterdir()) == []


def test_offline_it_says_where_to_put_text8(server, tmp_path):
    server.shutdown()
    server.server_close()
    with pytest.raises(FileNotFoundError) as error:
        load_corpus("text8")
    assert str(tmp_path / "text8.zip") in str(error.value)
    (tmp_path / "text8.zip").write_bytes(server.body)
    assert load_corpus("text8").words == ["otter", "naps"]
