import bz2
import gzip
import os
import pickle
import warnings
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from w2vlib import Vectors, load_vectors

BASE = Vectors(["otter", "heron", "café"], [[1, 0.5, -0.25], [0.75, 0.5, 0.125], [-1, 2, 0.0625]])
GLOVE = "otter 1.0 0.5 -0.25\nheron 0.75 0.5 0.125\ncafé -1.0 2.0 0.0625\n"
TEXT = "3 3\n" + GLOVE
RECORDS = [word.encode() + b" " + BASE[word].astype("<f4").tobytes() for word in BASE]
BINARY = b"3 3\n" + b"\n".join(RECORDS) + b"\n"


def load(tmp_path, name, content, **options):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_vectors(tmp_path / name, **options)


def assert_same(vectors, words, matrix):
    assert vectors.words == list(words)
    assert vectors.matrix.tobytes() == matrix.tobytes()


def random_vectors(size, dim):
    matrix = np.random.default_rng(0).normal(size=(size, dim))
    return Vectors([f"wörd{i}" for i in range(size)], matrix)


CLEAN = {
    "base.txt": TEXT,
    "c_style.txt": TEXT.replace("\n", " \n"),
    "bom.txt": TEXT.encode("utf-8-sig"),
    "utf16.txt": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "mac.txt": TEXT.replace("\n", "\r"),
    "tabs.txt": TEXT.replace(" ", "\t"),
    "loose.txt": "\n" + TEXT.replace(" ", "  ").replace("\n", "\n\n "),
    "decimal_commas.txt": TEXT.replace(".", ","),
    "glove.txt": GLOVE,
    "glove.txt.bz2": bz2.compress(GLOVE.encode()),
    "text_misnamed.bin": TEXT,
    "c_newlines.bin": BINARY,
    "no_last_newline.bin": BINARY[:-1],
    "no_newlines.bin": b"3 3\n" + b"".join(RECORDS),
    "binary_misnamed.txt": BINARY,
    "base.bin.gz": gzip.compress(BINARY),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", CLEAN)
def test_every_dialect_gives_the_same_vectors(tmp_path, name):
    assert_same(load(tmp_path, name, CLEAN[name]), BASE.words, BASE.matrix)
    assert_same(load(tmp_path, name, CLEAN[name], limit=2), BASE.words[:2], BASE.matrix[:2])
    assert len(load(tmp_path, name, CLEAN[name], limit=9)) == 3


@pytest.mark.parametrize(
    "words", [["otter", "? ? ?", "route 9"], ["route 9", "#", "nan"], ["\xa0", "a\x850.5", "1.5"]]
)
@pytest.mark.filterwarnings("ignore:.*a space and a number")
def test_words_are_kept_exactly(tmp_path, words):
    text = "".join(f"{w} {a} {b} {c}\n" for w, (a, b, c) in zip(words, BASE.matrix))
    assert_same(load(tmp_path, "glove.txt", text), words, BASE.matrix)


def test_missing_last_line_break_loads_with_a_warning(tmp_path):
    with pytest.warns(UserWarning, match="line 4.*no line break"):
        assert_same(load(tmp_path, "v.txt", TEXT.strip()), BASE.words, BASE.matrix)


def binary(words, end=b"\n"):
    return b"3 3\n" + b"".join(w + b" " + row.tobytes() + end for w, row in zip(words, BASE.matrix))


CUT = ["выдра".encode(), "цапля".encode(), "камыш".encode()[:-1]]
BLANK = [b"otter", b" ", b"heron"]
BAD_WORDS = {  # the file, the words that stay, their rows, and the warning
    "cut.bin": (binary(CUT), ["выдра", "цапля", "камы\ufffd"], [0, 1, 2], "mid-letter.*камы"),
    "cut_gensim.bin": (binary(CUT, b""), ["выдра", "цапля", "камы\ufffd"], [0, 1, 2], "камы"),
    "cp1252.txt": (TEXT.encode("cp1252"), ["otter", "heron", "caf\ufffd"], [0, 1, 2], "encoding="),
    "blank.txt": (TEXT.replace("heron", " "), ["otter", "café"], [0, 2], "blank"),
    "blank.bin": (binary(BLANK), ["otter", "heron"], [0, 2], "blank"),
    "blank_first.bin": (binary([b" ", b"a", b"b"]), ["a", "b"], [1, 2], "blank"),
    "blank_gensim.bin": (binary(BLANK, b""), ["otter", "heron"], [0, 2], "blank"),
    "repeat.txt": (TEXT.replace("heron", "otter"), ["otter", "café"], [0, 2], "repeat.*'otter'"),
    "number.txt": (TEXT.replace("heron", "a 9"), ["otter", "a 9", "café"], [0, 1, 2], "'a 9'"),
    "web.txt": (GLOVE.replace("otter", "web 2.0"), ["web 2.0", "heron", "café"], [0, 1, 2], "web"),
    "long.txt": (TEXT.replace("café", "a -1e-5"), ["otter", "heron", "a -1e-5"], [0, 1, 2], "long"),
}


@pytest.mark.parametrize("name", BAD_WORDS)
def test_one_bad_word_costs_one_word_and_one_warning(tmp_path, name):
    content, words, rows, message = BAD_WORDS[name]
    with pytest.warns(UserWarning, match=message) as notes:
        assert_same(load(tmp_path, name, content), words, BASE.matrix[rows])
    assert [note.filename for note in notes] == [__file__]


@pytest.mark.filterwarnings("error")
def test_odd_but_whole_files_load_quietly(tmp_path):
    assert load(tmp_path, "v.txt", "2 3\n" + GLOVE.replace("café", "<unk>")).words[2] == "<unk>"
    assert load(tmp_path, "v.bin", binary([b"new york", b"b", b"c"])).words[0] == "new york"
    assert load(tmp_path, "v.txt", "2 2\n0 0.5 1.5\n1 2.5 3.5\n").words == ["0", "1"]  # a graph's
    assert load(tmp_path, "v.txt", "otter 1 2\nheron 3 4\n").words == ["otter", "heron"]
    assert load(tmp_path, "v.txt", TEXT.encode("cp1252"), encoding="cp1252").words == BASE.words


NUMBERED = "".join(f"{i} {line}\n" for i, line in enumerate(GLOVE.splitlines()))
DAMAGED = {
    "header_too_big.txt": ("5 3\n" + GLOVE, "5 words, but 3"),
    "header_too_small.bin": (b"2" + BINARY[1:], "2 words, but 3"),
    "header_huge.bin.gz": (gzip.compress(b"90000000000" + BINARY[1:]), "memory.*limit="),
    "wrong_dimension.txt": ("2 2\na 1 0 0\nb 0 1 0\n", "a word and 2 numbers"),
    "short_row.txt": (TEXT.replace(" 0.5 0.125", ""), "line 3.*heron.*3 numbers; found 1"),
    "letter.txt": (TEXT.replace("0.75", "O.75"), "line 3.*O.75"),
    "savetxt.txt": ("4.67e-01 1.0e+00 2.0e+00\n1 0.5 2\n", "rows of a word and"),
    "heading.tsv": (("word 0 1 2\n" + GLOVE).replace(" ", "\t"), "no heading"),
    "heading_from_1.txt": ("token 1 2 3\n" + GLOVE, "no heading"),
    "heading_of_pandas.tsv": ((" 0 1 2\n" + GLOVE).replace(" ", "\t"), "no heading"),
    "heading_of_names.txt": ("word d1 d2 d3\n" + GLOVE, "line 1"),
    "row_numbers.txt": (NUMBERED, "row numbers"),
    "row_numbers_and_header.txt": ("3 3\n" + NUMBERED, "row numbers"),
    "row_numbers_alone.txt": ("1 0.5 1.5\n2 2.5 3.5\n", "row numbers"),
    "from_r.csv": ('"","V1","V2"\n"otter",1,0.5\n', r"Vectors\(words, matrix\)"),
    "truncated.bin": (BINARY[:-7], "word 3"),
    "lost_byte.bin": (BINARY[:50] + BINARY[52:], "word 3"),
    "lost_last_byte.bin": (BINARY[:-9] + BINARY[-8:], "word 3"),
    "phrase_by_gensim.bin": (binary([b"a", b"big bird", b"c"], b""), "word 3"),
    "truncated.bin.gz": (gzip.compress(BINARY)[:-9], "cut short"),
    "web_page.bin": ("<!DOCTYPE html>\n<html></html>\n", "not a vector file.*DOCTYPE"),
    "pickled.model": (pickle.dumps({"otter": [1.0]}), r"not a vector file.*\\x80"),
    "empty.txt": ("", "not a vector file"),
}


@pytest.mark.parametrize("name", DAMAGED)
def test_damage_is_named(tmp_path, name):
    content, message = DAMAGED[name]
    with pytest.raises(ValueError, match=f"{name}.*{message}"):
        load(tmp_path, name, content)


def test_nan_is_refused_with_its_word(tmp_path):
    with pytest.raises(ValueError, match="'heron' holds NaN"):
        load(tmp_path, "v.txt", TEXT.replace("0.75 0.5", "nan inf"))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["v.bin", "v.txt", "v.bin.gz", "v.vec.bz2"])
def test_files_saved_by_the_first_release_keep_their_bits(name):
    words = ["0", "1", "word", "café", "水獺", "\xa0", "a\x85b\u2028c", "\ufeffmark", "#", "1.5"]
    matrix = np.random.RandomState(0).normal(size=(12, 4)).astype(np.float32)
    matrix[:2] = [[0, 1, 2, 3], [-0.0, 1e-45, 3.4028235e38, -1.1754944e-38]]
    vectors = load_vectors(Path(__file__).parent / "saved_by_0.1" / name)
    assert_same(vectors, [*words, "<unk>", "a,b"], matrix)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("lee_fasttext.vec", {}),
        ("crime-and-punishment.vec", {}),
        ("pang_lee_polarity_fasttext.vec", {"encoding": "cp1252"}),
        ("high_precision.kv.txt", {}),
        ("EN.1-10.cbow1_wind5_hs0_neg10_size300_smpl1e-05.txt", {}),
        ("test_glove.txt", {"no_header": True}),
        ("euclidean_vectors.bin", {"binary": True}),
        ("poincare_vectors.bin", {"binary": True}),
    ],
)
def test_real_files_read_as_gensim_reads_them(name, options):
    datapath = pytest.importorskip("gensim.test.utils").datapath
    peer = pytest.importorskip("gensim.models").KeyedVectors.load_word2vec_format(
        datapath(name), **options
    )
    vectors = load_vectors(datapath(name), encoding=options.get("encoding", "utf-8"))
    assert_same(vectors, peer.index_to_key, peer.vectors)


@pytest.mark.parametrize("name", ["v.bin", "v.txt", "v.bin.gz", "v.vec.bz2"])
def test_gensim_and_we_read_each_other(tmp_path, name):
    size = 6_000 if name.count(".") == 1 else 50  # the larger spans several chunks
    vectors, path, binary = random_vectors(size, 50), str(tmp_path / name), ".bin" in name
    vectors.save(path)
    peer = pytest.importorskip("gensim.models").KeyedVectors.load_word2vec_format(
        path, binary=binary
    )
    assert_same(vectors, peer.index_to_key, peer.vectors)
    peer.save_word2vec_format(path, binary=binary)
    assert_same(load_vectors(path), vectors.words, vectors.matrix)


@settings(derandomize=True, deadline=None, database=None, max_examples=80)
@given(st.data(), st.lists(st.text(), min_size=1, max_size=4, unique=True), st.integers(1, 4))
def test_anything_survives_saving_or_is_refused(tmp_path_factory, data, words, dim):
    numbers = st.floats(width=32, allow_nan=False, allow_infinity=False)
    vectors = Vectors(words, data.draw(arrays(np.float32, (len(words), dim), elements=numbers)))
    folder = tmp_path_factory.mktemp("any")
    for path in (folder / "v.bin", folder / "v.txt"):
        if all(word and min(word) > " " for word in words):
            vectors.save(path)
            with warnings.catch_warnings(action="ignore"):  # about U+FFFD
                assert_same(load_vectors(path), words, vectors.matrix)
        else:
            with pytest.raises(ValueError, match="cannot write the word"):
                vectors.save(path)
            assert not list(folder.iterdir())


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["v.bin", "v.txt", "v.txt.gz"])
def test_a_file_cut_anywhere_is_noticed(tmp_path, name):
    vectors = random_vectors(4, 3)
    vectors.save(tmp_path / name)
    whole = (tmp_path / name).read_bytes()
    for end in range(len(whole) - 1):  # the last byte is a line break that holds nothing
        with pytest.raises(
            (ValueError, UserWarning) if name == "v.txt" else ValueError, match=name
        ):
            load(tmp_path, name, whole[:end])


@pytest.mark.parametrize("name", ["v.bin", "v.txt", "v.bin.bz2"])
def test_a_corrupted_file_is_refused_or_keeps_its_shape(tmp_path, name):
    random_vectors(4, 3).save(tmp_path / name)
    whole, rng = (tmp_path / name).read_bytes(), np.random.default_rng(1)
    for _ in range(150):
        start = rng.integers(len(whole))
        content = whole[:start] + rng.bytes(rng.integers(3)) + whole[start + rng.integers(3) :]
        try:
            with warnings.catch_warnings(action="ignore", category=UserWarning):
                vectors = load(tmp_path, name, content)
        except ValueError as error:
            assert name in str(error) or "NaN" in str(error)
        else:
            assert vectors.matrix.shape in [(4, 3), (3, 3)]  # two words may now be the same


def test_an_interrupted_save_leaves_the_old_file(tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    (tmp_path / "v.bin").write_bytes(BINARY)
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        random_vectors(9, 2).save(tmp_path / "v.bin")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [BINARY]


def test_saving_writes_the_c_dialect_or_says_why_not(tmp_path):
    BASE.save(tmp_path / "v.bin")
    assert (tmp_path / "v.bin").read_bytes() == BINARY
    with pytest.raises(ValueError, match=r"\.bin"):
        BASE.save(tmp_path / "v.csv")
    with pytest.raises(FileNotFoundError, match="no folder"):
        BASE.save(tmp_path / "absent" / "v.bin")


def test_projector_export(tmp_path):
    Vectors(['"quoted', "new york", "café"], BASE.matrix).export_projector(tmp_path / "out")
    assert (tmp_path / "out/metadata.tsv").read_bytes() == '"quoted\nnew york\ncafé\n'.encode()
    assert (np.loadtxt(tmp_path / "out/vectors.tsv", delimiter="\t") == BASE.matrix).all()
    with pytest.raises(ValueError, match="rows of a word and"):
        load_vectors(tmp_path / "out/vectors.tsv")
    for word in (" ", "a\tb"):
        with pytest.raises(ValueError, match="cannot write the word"):
            Vectors([word], [[1]]).export_projector(tmp_path / "out")


def test_text_is_exact_over_the_whole_range_of_float32(tmp_path):
    anything = np.frombuffer(np.random.default_rng(2).bytes(800_000), np.float32)
    tens = (10.0 ** np.arange(-45, 39)).astype(np.float32)  # where the count of digits changes
    edges = [tens, np.nextafter(tens, 0), np.nextafter(tens, np.inf)]
    numbers = np.concatenate([*edges, np.float32([0.0, -0.0]), anything[np.isfinite(anything)]])
    vectors = Vectors(map(str, range(1_900)), numbers[:190_000].reshape(-1, 100))
    vectors.save(tmp_path / "v.txt")
    assert_same(load_vectors(tmp_path / "v.txt"), vectors.words, vectors.matrix)
