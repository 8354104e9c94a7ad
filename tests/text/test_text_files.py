import bz2
import contextlib
import gzip
import io
import os
import random
import subprocess
import sys
import unicodedata
import zipfile

import pytest

from w2vlib import read_corpus, tokenize, train
from w2vlib.support.opening import open_binary

pytestmark = pytest.mark.filterwarnings("error")

TEXT = "otter naps near the café\nheron wades past the façade\n"
PLAIN = [line.split() for line in TEXT.splitlines()]
CHINESE = "小水獭在河边吃鱼。灰色的鸟在桥上看水獭。\n"


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


PACKERS = {
    "gz": lambda data: gzip.compress(data, mtime=0),
    "bz2": bz2.compress,
    "zip": lambda data: zipped({"a.txt": data, "__MACOSX/._a.txt": b"\0"}),
}


@pytest.fixture
def write(tmp_path):
    def write(content, name="text.txt"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


def read(path, **options):
    return list(read_corpus(path, min_count=1, **options).sentences())


@pytest.mark.parametrize(
    "content",
    [
        TEXT,
        TEXT.rstrip(),
        TEXT.replace("otter", "\x1b[1;32motter\x1b[0m"),
        unicodedata.normalize("NFD", TEXT),
        *[TEXT.replace("\n", end) for end in ("\r", "\r\r\n", "\x85", "\u2028", " \n\ufeff")],
        TEXT.replace("tt", "t\u00adt").replace(" ", "\u00a0"),
        *[
            ("\ufeff" + TEXT.replace("\n", "\r\n")).encode(encoding)
            for encoding in ("utf-8", "utf-16-le", "utf-16-be")
        ],
    ],
)
def test_however_it_was_saved_the_text_is_the_same(write, content):
    assert read(write(content)) == PLAIN


def test_the_locale_does_not_matter(write):
    code = "import sys, w2vlib; print(ascii(list(w2vlib.read_corpus(sys.argv[1], 1).sentences())))"
    env = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    output = subprocess.check_output([sys.executable, "-c", code, write(TEXT)], env=env, text=True)
    assert output.strip() == ascii(PLAIN)


@pytest.mark.parametrize("encoding", ["cp1252", "latin-1", "mac_roman", "utf-16-le"])
def test_another_encoding_must_be_named(write, encoding):
    path = write(TEXT.encode(encoding))
    assert read(path, encoding=encoding) == PLAIN
    for given in (path, path.parent):
        with pytest.raises(ValueError, match=r"text\.txt.*encoding="):
            read(given)


def test_unmarked_utf16_is_not_read_as_letters(write):
    with pytest.raises(ValueError, match=r"text\.txt.*encoding="):
        read(write("otter naps".encode("utf-16-le")))


@pytest.mark.parametrize("suffix", PACKERS)
def test_compressed_files(write, suffix):
    path = write(PACKERS[suffix](TEXT.encode()), f"text.{suffix}")
    assert read(path) == PLAIN
    with open_binary(path) as stream:
        assert stream.read() == TEXT.encode()


@pytest.mark.parametrize("suffix", PACKERS)
def test_a_damaged_archive_is_an_error_or_harmless(write, suffix):
    whole, rng = PACKERS[suffix](TEXT.encode()), random.Random(0)
    for position in range(1, len(whole)):
        with pytest.raises(ValueError, match=f"text.{suffix}"):
            read(write(whole[:position], f"text.{suffix}"))
        changed = bytearray(whole)
        changed[position] ^= rng.randrange(1, 256)
        try:
            assert read(write(changed, f"text.{suffix}")) == PLAIN
        except (ValueError, UserWarning) as error:
            assert f"text.{suffix}" in str(error) or "empty" in str(error)


def test_folders_zips_and_lists(write, tmp_path):
    first, second = TEXT.splitlines()
    members = {"b/2.txt": second, "a.md": first, "c.pdf": "%PDF-1.4", "d.dat": b"\1\0\2"}
    paths = [write(content, f"folder/{name}") for name, content in members.items()]
    write("not for reading", "folder/.ipynb_checkpoints/a.md")
    assert read([paths[1], str(paths[0])]) == PLAIN
    for path in (tmp_path / "folder", write(zipped(members), "all.zip")):
        with pytest.warns(UserWarning, match=r"c\.pdf \(a PDF\).*d\.dat") as notes:
            assert read(path) == PLAIN
        assert len(notes) == 1
    with pytest.raises(ValueError, match="holds 4 files"), open_binary(tmp_path / "all.zip"):
        pass


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("a.pdf", "%PDF-1.4 otter naps", "a PDF"),
        ("a.txt", "%PDF-1.4 otter naps", "a PDF"),
        ("a.DOCX", zipped({"word/document.xml": TEXT}), "a Word file"),
        ("a.txt", r"{\rtf1 otter naps}", "a Word file"),
        ("a.png", b"\x89PNG\r\n", "an image"),
    ],
)
def test_other_kinds_of_file_are_refused_by_name(write, name, content, kind):
    with pytest.raises(ValueError, match=f"{name} is {kind}"):
        read(write(content, name))


def test_one_long_line_is_one_whole_sentence(write):
    words = [f"é{i % 997}" for i in range(200_000)] + ["otter", "heron"]
    assert read(write(" ".join(words)), progress=False) == [words]


def test_chinese_falls_into_characters_with_one_note(write):
    with pytest.warns(UserWarning, match="tokenizer=") as notes:
        sentences = read([write(CHINESE), write(CHINESE, "more.txt")])
    assert sentences == [list("小水獭在河边吃鱼"), list("灰色的鸟在桥上看水獭")] * 2
    assert len(notes) == 1


def test_a_segmenter_finds_chinese_words(write):
    rjieba = pytest.importorskip("rjieba", exc_type=ImportError)
    first, second = read(write(CHINESE.replace("鱼", "鱼，")), tokenizer=rjieba.cut)
    assert "河边" in first and {"灰色", "水獭"} <= set(second)
    assert "".join(first + second) == CHINESE.strip().replace("。", "")


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"min_count": 0}, ValueError),
        ({"encoding": "ansi-ish"}, ValueError),
        ({"tokenizer": "jieba"}, TypeError),
        ({"lines": "yes"}, TypeError),
        ({"tokenizer": str.lower}, TypeError),  # would give a vocabulary of letters
    ],
)
def test_bad_arguments_are_named(write, options, error):
    with pytest.raises(error, match=f"{next(iter(options))} must"):
        read_corpus(write(TEXT), **options)


@pytest.mark.parametrize("path", ["missing.txt", "", "text in place of a path " * 50])
def test_a_missing_file(path):
    with pytest.raises(FileNotFoundError, match="no such file"):
        read_corpus(path)


def test_linked_folders_are_read_once(write, tmp_path):
    first, second = TEXT.splitlines()
    write(first, "folder/a.txt")
    write(second, "elsewhere/b.txt")
    with contextlib.suppress(OSError):
        (tmp_path / "folder/link").symlink_to(tmp_path / "elsewhere", target_is_directory=True)
        (tmp_path / "folder/loop").symlink_to(tmp_path / "folder", target_is_directory=True)
    if not (tmp_path / "folder/link").exists():  # Wine makes none, and raises nothing
        pytest.skip("this account may not make links")
    assert read(tmp_path / "folder") == PLAIN


def test_hidden_files_in_a_zip_are_left_out(write):
    members = {"./a.txt": TEXT, ".git/config": "core bare", "b/__MACOSX/c.txt": "not text"}
    assert read(write(zipped(members), "all.zip")) == PLAIN


def test_utf32_is_refused_by_name(write):
    with pytest.raises(ValueError, match="UTF-32 cannot be read"):
        read_corpus(write(TEXT.encode("utf-32")), encoding="utf-32")


@pytest.mark.parametrize("path", [None, 3, [None], b"a.txt"])
def test_a_path_of_the_wrong_type_is_named(path):
    with pytest.raises(TypeError, match="path must name a file"):
        read_corpus(path)


@pytest.mark.parametrize(
    ("suffix", "content", "kind"),
    [
        ("csv", "id,review\n1,The otter naps\n", "a table"),
        ("csv", '"id";"review"\r\n"1";"The otter naps"\r\n', "a table"),
        ("csv", "Review ID,Rating (1-5),Review Text\n1,5,The otter naps\n", "a table"),
        ("csv", "id,sentiment_confidence_of_rater,text\n1,5,The otter naps\n", "a table"),
        ("csv", "name,2019,2020\nThe otter,1,2\n", "a table"),
        ("csv", ",0\n0,The otter naps\n", "a table"),
        ("tsv", "id\treview\n1\tThe otter naps\n", "a table"),
        ("json", '[\n {"text": "The otter naps"}]', "JSON"),
        ("jsonl", '{"text": "The otter naps"}\n', "JSON"),
        ("html", "\n<!DOCTYPE html>\n<p>The otter naps</p>", "HTML or XML"),
        ("xml", '<doc id="1">The otter naps</doc>', "HTML or XML"),
        ("srt", "1\r\n00:00:01,000 --> 00:00:03,500\r\n<i>The otter naps</i>", "subtitles"),
        ("vtt", "WEBVTT\n\n00:01.000 --> 00:03.500\nThe otter naps", "subtitles"),
    ],
)
def test_tables_and_markup_are_refused_by_name_or_by_content(write, suffix, content, kind):
    for path in (
        write(TEXT, f"a.{suffix}"),
        write(gzip.compress(TEXT.encode()), f"a.{suffix}.gz"),
        write(content),
        write(content.encode("utf-16"), "b.txt"),
    ):
        with pytest.raises(ValueError, match=f"is {kind}, .*from_sentences"):
            read(path)
    with pytest.raises(ValueError, match="Skipped.*from_sentences"):
        read(path.parent)


@pytest.mark.parametrize(
    "start",
    [
        *["<unk> otter", "[1] The", "{Note} A", "Otter, heron", "1\nAn"],
        *["Dear Heron,\nToday, the otter", "Of 1,000\nor 2,000 otters, one", "So, eel\nso, otter"],
    ],
)
def test_prose_may_start_oddly(write, start):
    assert read(write(f"{start} naps\n{TEXT}"), lines=True)[-2:] == PLAIN


def test_a_text_of_dates_and_numbers_says_so(write):
    with pytest.warns(UserWarning, match="mostly dates and numbers"):
        read(write("2024-05-01 10:32 otter naps\n2024-05-02 11:05 heron wades\n"))


@pytest.mark.parametrize(
    "spaced",
    [
        "小 水獭 在 河边 吃 鱼",
        "カワウソ\u3000が\u3000コーヒー\u3000を\u3000飲む",
        "นาก กิน ปลา ใน แม่น้ำ",
    ],
)
def test_text_that_is_already_spaced_keeps_its_words(write, spaced):
    assert read(write(f"{spaced} 。\n{spaced}\n")) == [spaced.split()] * 2
    assert tokenize(spaced) == spaced.split()


def test_each_file_is_spaced_or_not_by_itself(write):
    paths = [write("水獭 吃 鱼", "a.txt"), write("the river otter is called 水獭", "b.txt")]
    assert read(paths) == [
        ["水獭", "吃", "鱼"],
        ["the", "river", "otter", "is", "called", "水", "獭"],
    ]


def test_windows_bookkeeping_is_left_out(write):
    members = {"a.txt": TEXT, "desktop.ini": "[.ShellClassInfo] icon", "b/Thumbs.db": b"\0"}
    paths = [write(content, f"folder/{name}") for name, content in members.items()]
    assert read(paths[0].parent) == read(write(zipped(members), "all.zip")) == PLAIN


@pytest.mark.parametrize("suffix", PACKERS)
def test_a_bomb_is_refused_long_before_its_end(write, suffix):
    if suffix == "zip":
        packed = zipped({"a.txt": b"a b " * 5_000_000})
    else:
        packed = PACKERS[suffix](b"a b " * 250_000) * 4000  # 4 GB
    path, size = write(packed, f"bomb.{suffix}"), 0
    with pytest.raises(ValueError, match="100 times its size"), open_binary(path) as stream:
        while size < 5e7 and (chunk := stream.read(1 << 20)):
            size += len(chunk)


def test_a_large_real_archive_is_no_bomb(write):
    content = random.Random(0).randbytes(100_000).hex().encode() * 60
    with open_binary(write(gzip.compress(content, 1), "large.gz")) as stream:
        assert stream.read() == content


@pytest.mark.parametrize(
    ("content", "why"),
    [("", "empty"), ("otter\nwell-known\n" + "eel\n" * 9, "whole sentences"), ("a a", "one word")],
)
def test_a_file_with_nothing_to_train_on(write, content, why):
    with pytest.raises(ValueError, match=why):
        read(write(content))


def test_the_end_of_one_long_line_is_trained(write):
    path = write(" ".join(f"w{i % 50}" for i in range(12_000)) + " otter heron" * 5)
    corpus = read_corpus(path)
    slow, quick = (
        train(corpus, epochs=1, subsample=0, rate=rate, progress=False) for rate in (0.001, 0.05)
    )
    for word in ("otter", "heron"):
        assert (slow.V[:, corpus.index[word]] != quick.V[:, corpus.index[word]]).all()
