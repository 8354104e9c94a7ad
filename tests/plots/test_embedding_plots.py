import io
import warnings
from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.font_manager import FontProperties, findfont
from sklearn.decomposition import PCA
from sklearn.manifold import trustworthiness
from sklearn.preprocessing import normalize

from w2vlib import Vectors, load_corpus, plot_embedding, word_groups
from w2vlib.plots import fonts
from w2vlib.plots.labels import label_points
from w2vlib.plots.style import new_figure
from w2vlib.vectors.projection import project


@pytest.fixture(autouse=True)
def forget_fonts():
    fonts._fonts_for.cache_clear()


def clustered(size, words=None):
    """Word i lies in cluster i % 3."""
    rng = np.random.default_rng(size)
    matrix = rng.normal(size=(3, 12))[np.arange(size) % 3] + 0.2 * rng.normal(size=(size, 12))
    return Vectors(words or [f"word{i}" for i in range(size)], matrix)


def assert_readable(ax, words):
    ax.figure.canvas.draw()
    assert sorted(text.get_text() for text in ax.texts if text.get_visible()) == sorted(words)
    boxes = [text.get_window_extent() for text in ax.texts]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert all(ax.bbox.padded(1).contains(*corner) for box in boxes for corner in box.corners())
    # A label is beside its point, or a line leads from the point to the label's edge.
    points = ax.transData.transform([text.xy for text in ax.texts])
    leaders = ax.transData.transform(ax.lines[-1].get_xydata()).reshape(-1, 3, 2)[:, :2]
    for point, box in zip(points, boxes):
        ends = leaders[np.isclose(leaders[:, 0], point).all(axis=1), 1]
        assert box.padded(10).contains(*point) or box.padded(1).count_contains(ends)
        assert not box.count_contains(points)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("size", "method"), [(1, "pca"), (2, "tsne"), (3, "pca"), (300, "pca")])
def test_labels_do_not_overlap(size, method):
    vectors = clustered(size)
    assert_readable(plot_embedding(vectors, vectors.words, method), vectors.words)


def test_a_lone_label_is_large_and_level_beside_its_point():
    _, ax = new_figure()
    ax.plot([0, 1], [0, 1])
    (text,) = label_points(ax, [[0.3, 0.6]], ["otter"], ["red"])
    assert_readable(ax, ["otter"])
    x, y = ax.transData.transform((0.3, 0.6))
    assert text.get_window_extent().padded(10, -5).contains(x, y) and not len(
        ax.lines[-1].get_xdata()
    )
    assert (text.get_color(), text.get_fontsize()) == ("red", 13)
    with pytest.raises(ValueError, match="each with an"):
        label_points(ax, [[0, 0]], ["otter", "heron"])


def test_labels_keep_off_markers_that_they_do_not_name():
    figure, ax = new_figure()
    others = [[0.46, 0.5], [0.54, 0.5], [0, 0], [1, 1]]
    ax.scatter(*np.transpose(others))
    (text,) = label_points(ax, [[0.5, 0.5]], ["riverbank"])
    figure.canvas.draw()
    assert not text.get_window_extent().count_contains(ax.transData.transform(others))


def test_labels_follow_later_changes():
    figure, ax = new_figure()
    words = [f"word{i}" for i in range(40)]
    label_points(ax, np.full((20, 2), 0.5), words[:20])
    assert_readable(ax, words[:20])
    label_points(ax, np.full((20, 2), 0.5), words[20:])
    figure.set_size_inches(4, 3)
    ax.set_xlim(-50, 1)
    assert_readable(ax, words)


def test_labels_with_no_room_are_reported():
    figure, ax = new_figure(1.5, 1)
    label_points(ax, np.full((60, 2), 0.5), ["a long label"] * 60)
    with pytest.warns(UserWarning, match="no room"):
        figure.canvas.draw()


def test_each_word_is_at_its_scikit_learn_point_in_its_groups_colour():
    vectors, pca = clustered(30), PCA(2)
    rows = {"odd": [29, 3, 11, 7], "even": [8, 0, 4, 22, 16]}
    order = rows["odd"] + rows["even"]
    expected = dict(zip(order, pca.fit_transform(normalize(vectors.matrix[order]))))
    ax = plot_embedding(vectors, {name: [f"word{i}" for i in it] for name, it in rows.items()})
    labels, legend = {text.get_text(): text for text in ax.texts}, ax.get_legend()
    assert [text.get_text() for text in legend.get_texts()] == list(rows)
    for members, dots, key in zip(rows.values(), ax.collections, legend.legend_handles):
        np.testing.assert_allclose(dots.get_offsets(), [expected[i] for i in members], atol=1e-4)
        assert (key.get_facecolor() == dots.get_facecolor()).all()
        for i in members:
            np.testing.assert_allclose(labels[f"word{i}"].xy, expected[i], atol=1e-4)
            assert np.allclose(labels[f"word{i}"].get_color(), 0.7 * dots.get_facecolor()[0, :3])
    assert ax.get_xlabel() == f"PC 1 ({pca.explained_variance_ratio_[0]:.0%} of the variance)"
    assert ax.get_ylabel() == f"PC 2 ({pca.explained_variance_ratio_[1]:.0%} of the variance)"


def test_a_tsne_map_takes_its_settings_and_claims_no_units():
    vectors = clustered(12)
    ax = plot_embedding(vectors, method="tsne", perplexity=3, seed=5)
    np.testing.assert_allclose([it.xy for it in ax.texts], project(vectors.matrix, "tsne", 3, 5))
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("t-SNE 1 (no units)", "t-SNE 2 (no units)")
    assert not len(ax.get_xticks()) and ax.get_legend() is None


def test_the_commonest_words_are_the_default():
    vectors = clustered(2_001)
    assert [it.get_text() for it in plot_embedding(vectors).texts] == list(vectors.words[:100])
    ax = plot_embedding(vectors, labels=False)
    assert len(ax.collections[0].get_offsets()) == 2_000 and not ax.texts


def test_a_word_keeps_the_group_named_after_it_and_no_group_vanishes():
    groups = {"word0": ["word0", "word3", "word1"], "word3": ["word3", "word0"], "c": ["word1"]}
    ax = plot_embedding(clustered(9), groups)
    assert [text.get_text() for text in ax.get_legend().get_texts()] == list(groups)
    at = {tuple(text.xy): text.get_text() for text in ax.texts}
    drawn = [[at[tuple(xy)] for xy in dots.get_offsets()] for dots in ax.collections]
    assert drawn == [["word0", "word1"], ["word3"], []]


def test_odd_characters_are_spelt_out_and_long_words_cut():
    assert fonts.printable("a\nb\x00\ud800é") == r"a\nb\x00\ud800é"
    assert [fonts.printable(word, 4) for word in ("abcd", "abcde")] == ["abcd", "abc…"]


@pytest.mark.parametrize("size", [12, 180])
def test_tsne_keeps_clusters_and_follows_its_seed(size):
    matrix = clustered(size).matrix
    points = project(matrix, "tsne")
    nearest = np.linalg.norm(points[:, None] - points, axis=2).argsort()[:, 1]
    assert (nearest % 3 == np.arange(size) % 3).all()
    assert (project(matrix, "tsne") == points).all()
    assert not np.allclose(project(matrix, "tsne", seed=1), points)


def test_tsne_does_not_collapse_without_clusters():
    matrix = np.random.default_rng(0).standard_normal((2_000, 100), np.float32)
    assert trustworthiness(matrix, project(matrix, "tsne"), metric="cosine") > 0.7  # chance is 0.5


def test_groups_in_a_users_subplots():
    figure, (left, right) = plt.subplots(1, 2, figsize=(10, 4))
    groups = {"_a$": ["word0", "WORD3", "gone"], "b": ["word1", "word0", "gone"], "c": ["lost"]}
    with pytest.warns(UserWarning, match="2 unknown.*'gone', 'lost'") as caught:
        assert plot_embedding(clustered(9), groups, ax=left) is left
    assert len(caught) == 1 and plt.get_fignums() == [figure.number]
    assert_readable(left, ["word0", "word3", "word1"])
    assert [text.get_text() for text in left.get_legend().get_texts()] == ["_a$", "b", "c"]
    assert not left.get_legend().get_window_extent().overlaps(right.bbox)
    first, second, _ = left.collections
    assert (first.get_facecolor() != second.get_facecolor()).any()
    assert len(first.get_paths()[0]) != len(second.get_paths()[0])


def test_awkward_words_stay_text_with_one_font_warning(monkeypatch):
    monkeypatch.setattr(fonts.font_manager, "findSystemFonts", list)
    words = ["$$", "$5-$9", "$x_$", "_lead", '"quoted', "<b>", "水獺", "किताब", "كتاب"]
    with warnings.catch_warnings(record=True, action="always") as caught:
        filters = list(warnings.filters)
        ax = plot_embedding(clustered(9, words), {"$^$": words[:5], "_b": words[5:]})
        ax.figure.savefig(io.BytesIO(), bbox_inches="tight")
        assert warnings.filters == filters
    assert [text.get_text() for text in ax.texts] == words
    assert len(caught) == 1 and "Noto Sans CJK" in str(caught[0].message)


@pytest.mark.filterwarnings("error")
def test_an_installed_font_fills_in(monkeypatch):
    stix = findfont(FontProperties(family=["STIXGeneral"]))  # comes with matplotlib
    monkeypatch.setattr(fonts.font_manager, "findSystemFonts", lambda: [stix])
    ax = plot_embedding(clustered(2, ["plain", "\N{MATHEMATICAL SCRIPT CAPITAL A}"]))
    ax.figure.canvas.draw()
    assert "STIXGeneral" in ax.texts[1].get_fontfamily()


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"method": "umap"}, ValueError, "'pca', 'tsne'"),
        ({"words": "word1"}, TypeError, "list"),
        ({"words": ["gone"]}, ValueError, "nothing to draw.*'gone'"),
        ({"method": "tsne", "perplexity": 0}, ValueError, "perplexity"),
        ({"words": [f"word{i}" for i in range(1_001)]}, ValueError, "labels=False"),
    ],
)
def test_bad_requests_leave_no_figure(options, error, message):
    with pytest.raises(error, match=message):
        plot_embedding(clustered(1_001), **options)
    assert not plt.get_fignums()


def test_huge_tsne_is_refused():
    with pytest.raises(ValueError, match="10,000"):
        project(np.ones((10_001, 3)), "tsne")


def test_word_groups_are_distinct_and_frequent():
    corpus = load_corpus()
    counts = dict(zip(corpus.words, corpus.counts))
    words = [word for group in word_groups().values() for word in group]
    assert len(set(words)) == len(words)
    assert min(counts[word] for word in words) >= 50
