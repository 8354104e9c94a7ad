"""What the live maps hold and what their still pictures draw. tests/browser runs their script."""

import gzip
import io
import json
import re
from base64 import b64decode
from html.parser import HTMLParser

import numpy as np
import pytest
from matplotlib.colors import to_hex
from PIL import Image
from scipy.spatial.distance import cdist
from sklearn.decomposition import PCA
from sklearn.preprocessing import normalize

import w2vlib as w2v
from w2vlib.views import live_map

WORDS = [f"w{i}" for i in range(300)]
MATRIX = np.random.default_rng(0).normal(size=(300, 6)) * np.linspace(1, 9, 300)[:, None]
VECTORS = w2v.Vectors(WORDS, MATRIX)
GROUPS = {"rare": ["w299", "w250"], "$common$": ["w7", "w3", "w250"]}
MAPPED = ["w299", "w250", "w7", "w3", *(f"w{i}" for i in range(38) if i not in (3, 7))]
COSINES = 1 - cdist(MATRIX, MATRIX, "cosine")


def unpack(page):
    return json.loads(gzip.decompress(b64decode(re.search(r'atob\("(.*?)"', page)[1])))


def tags(markup):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(markup)
    return found


def ten_nearest(cosines, row):
    return [i for i in np.argsort(-cosines) if i != row][:10]


def rows_of(words):
    return [int(word[1:]) for word in words]


@pytest.fixture(scope="module")
def live():
    return w2v.explore_map(VECTORS, " W5 ", 40, 3, GROUPS)


@pytest.fixture(scope="module")
def data(live, tmp_path_factory):
    live.save(path := tmp_path_factory.mktemp("map") / "carte d'été.html")
    return unpack(path.read_text("utf-8"))


def test_every_word_has_its_true_neighbours(data):
    rows, (table,) = np.array(rows_of(data["words"])), data["tables"]
    assert sorted(rows) == list(range(300)) and len(table["near"]) == 300
    for row, near, cosines in zip(rows, table["near"], table["cosines"]):
        assert list(rows[near]) == ten_nearest(COSINES[row], row)
        assert cosines == pytest.approx(100 * COSINES[row, rows[near]], abs=0.501)


def test_the_dots_are_the_groups_and_then_the_commonest_words(live, data):
    assert live.words == data["words"][:40] == MAPPED
    assert data["groups"] == [["rare", [0, 1]], ["$common$", [2, 3]]]
    assert data["word"] == "w5"


def test_a_list_longer_than_the_map_is_all_on_it_with_no_legend():
    live = w2v.explore_map(VECTORS, size=2, groups=WORDS[-4:])
    assert live.words == WORDS[-4:] and live.still().axes[0].get_legend() is None


def test_the_frames_are_tsne_and_pca_of_those_words(live, data):
    matrix = VECTORS.matrix[rows_of(MAPPED)]
    assert list(data["frames"]) == ["t-SNE", "PCA"]
    assert live.frames["t-SNE"] == pytest.approx(w2v.project(matrix, "tsne", seed=3))
    expected = PCA(2).fit_transform(normalize(matrix))
    assert abs(live.frames["PCA"]) == pytest.approx(abs(expected), abs=1e-4)
    for name, points in live.frames.items():
        filled = 0.04 + 0.92 * (points - points.min(axis=0)) / np.ptp(points, axis=0)
        filled[:, 1] = 1 - filled[:, 1]
        assert np.array(data["frames"][name]) == pytest.approx(filled, abs=1e-4)


def test_a_huge_vocabulary_looks_up_fewer_words_but_searches_all(monkeypatch):
    monkeypatch.setattr(live_map, "MOST_COSINES", 300 * 20)
    data = w2v.explore_map(VECTORS, "w280", size=5).data
    rows, near = np.array(rows_of(data["words"])), data["tables"][0]["near"]
    assert list(rows[: len(near)]) == [*range(20), 280]
    assert [list(rows[it]) for it in near] == [ten_nearest(COSINES[i], i) for i in rows[:21]]


def test_the_still_picture_draws_each_word_in_its_place(live, data):
    figure = live.still()
    (ax,), points = figure.axes, live.frames["t-SNE"]
    assert (ax.lines[0].get_xydata() == points).all() and ax.get_title().endswith("40 words: t-SNE")
    for dots, members, colour in zip(ax.collections, ([0, 1], [2, 3]), data["palette"]):
        assert (dots.get_offsets() == points[members]).all()
        assert to_hex(dots.get_facecolor()[0]) == colour.lower()
    assert [it.get_text() for it in ax.get_legend().get_texts()] == list(GROUPS)
    for text in ax.texts:
        assert tuple(text.xy) == tuple(points[MAPPED.index(text.get_text())])
    assert len(ax.texts) > 15 and ax.get_ylabel().startswith("t-SNE 2")


def test_a_notebook_gets_the_picture_and_a_hidden_frame_that_loads_nothing(live, data):
    bundle = live._repr_mimebundle_()
    (_, _), (_, image), (_, frame) = tags(bundle["text/html"])
    assert image["src"].endswith(bundle["image/png"]) and image["alt"] == "A map of 40 words"
    assert Image.open(io.BytesIO(b64decode(bundle["image/png"]))).size == (1000, 540)
    assert frame["sandbox"] == "allow-scripts" and "display: none" in frame["style"]
    assert unpack(frame["srcdoc"]) == data
    assert not any({"src", "href"} & set(found) for _, found in tags(frame["srcdoc"]))


def test_words_stay_text(tmp_path):
    words = ["</script><b>", '"><i>', "$data", "$^$", "{0}", "a\nb", "__proto__"]
    vectors = w2v.Vectors(words, MATRIX[:7])
    live = w2v.explore_map(vectors, words[0], groups={words[1]: words[:2], words[3]: words[2:4]})
    live.save(tmp_path / "map.html")
    page = (tmp_path / "map.html").read_text("utf-8")
    assert unpack(page)["words"] == words
    assert not {"b", "i"} & {tag for tag, _ in tags(page + live._repr_mimebundle_()["text/html"])}
    assert 'src="data:image/png' in page.split("</noscript>")[0]


@pytest.mark.parametrize("matrix", [[[1, 2, 3]], [[1], [2]], [[0, 0, 0], [1, 0, 0], [1, 0, 0]]])
def test_the_smallest_vocabularies(matrix):
    live = w2v.explore_map(w2v.Vectors(WORDS[: len(matrix)], matrix), "unknown")
    assert [len(it) for it in live.data["tables"][0]["near"]] == [len(matrix) - 1] * len(matrix)
    assert np.isfinite(live.data["frames"]["t-SNE"]).all() and live.still().axes[0].texts


def test_errors_advise_only_what_the_map_takes(live, tmp_path):
    many = w2v.Vectors(list(map(str, range(10_001))), np.ones((10_001, 3)))
    with pytest.raises(ValueError, match="up to 10,000"):
        w2v.explore_map(many, size=10_001)
    with pytest.raises(ValueError, match="up to 10,000"):
        w2v.explore_map(many, groups={"all": many.words})
    with pytest.raises(TypeError, match="groups="):
        w2v.explore_map(VECTORS, ["w1", "w2"])
    with pytest.raises(TypeError, match=r"model.vectors\(\)"):
        w2v.explore_map(MATRIX)
    with pytest.raises(ValueError, match="map.html"):
        live.save(tmp_path / "lesson.ipynb")
    assert not list(tmp_path.iterdir())


@pytest.fixture(scope="module")
def models():
    found = []
    w2v.train(w2v.load_corpus("toy"), "cbow", "softmax", dim=5, epochs=4, on_epoch=found.append)
    return found


def test_every_epoch_is_on_the_last_ones_plane_with_its_own_neighbours(models):
    words = list(models[0].words)
    live = w2v.explore_training(models, {"a": words[6:2:-1], "b": words[:2]})
    rows = [6, 5, 4, 3, 0, 1]
    assert live.words == [words[i] for i in rows]
    assert list(live.frames) == ["epoch 1", "epoch 2", "epoch 3", "epoch 4"]
    stages = np.array([normalize(model.V.T + model.U) for model in models], float)
    pca = PCA(2).fit(stages[-1, rows])
    expected = np.array([pca.transform(stage[rows]) for stage in stages])
    expected *= np.sign(expected[-1, 0] * live.frames["epoch 4"][0])
    assert np.array([*live.frames.values()]) == pytest.approx(expected, abs=1e-4)
    filled = 0.04 + 0.92 * (expected - expected.min((0, 1))) / np.ptp(expected, (0, 1))
    filled[..., 1] = 1 - filled[..., 1]
    assert np.array([*live.data["frames"].values()]) == pytest.approx(filled, abs=1e-3)
    for stage, table in zip(stages, live.data["tables"], strict=True):
        listed = [words.index(live.data["words"][i]) for i in table["near"][0]]
        assert listed == ten_nearest(stage @ stage[6], 6)
    (ax,) = live.still().axes
    assert ax.get_title().endswith("epoch 4")
    assert ax.lines[0].get_xydata() == pytest.approx(expected[-1], abs=1e-4)


def test_a_list_that_two_trainings_filled_is_refused(models):
    for wrong in ([], models * 2, models[0], [VECTORS]):
        with pytest.raises(ValueError, match=r"models = \[\]"):
            w2v.explore_training(wrong, ["cat"])
