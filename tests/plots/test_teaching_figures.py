import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.patches import FancyArrow, Rectangle

import w2vlib as w2v
from w2vlib.plots.matrices import short

WORDS = ["the", "otter", "$x^$", "naps", "incomprehensibly", "WWWWWW"]


def matrices(dim, rows=6):
    rng = np.random.default_rng(dim)
    return rng.uniform(-1, 1, (dim, 6)), rng.uniform(-1, 1, (rows, dim))


def written(figure):
    return [text.get_text() for text in figure.texts]


@pytest.mark.parametrize("decimals", [1, 3])
@pytest.mark.parametrize("columns", [["a", "b", "c"], WORDS[3:]])
def test_each_number_is_beside_its_words(see, decimals, columns):
    A, B = matrices(3)
    B[2] = 0
    pair = {"$A^$": A.T.tolist(), "a title wider than its matrix": B}
    figure = w2v.plot_matrices(pair, WORDS, np.array(columns), decimals=decimals)
    first, second = see.tables(figure)
    first.shows(A.T, decimals), second.shows(B, decimals)
    assert first.rows == WORDS and first.columns == second.columns == columns
    assert (first.cells[..., 1] == second.cells[..., 1]).all()
    for title, table in zip(pair, (first, second)):
        box = figure.texts[written(figure).index(title)].get_window_extent()
        assert box.intervalx.mean() == pytest.approx(table.box.intervalx.mean(), abs=1)
    assert "blue: below zero    white: zero    red: above zero" in written(figure)
    see.tidy(figure)


def test_colours_share_one_scale_centred_on_zero(see):
    pair = {"small": [-1, 0, 1, 0.5], "large": [-4, 1, 4, np.nan]}
    small, large = (it.colours[:, 0] for it in see.tables(w2v.plot_matrices(pair)))
    assert (small[2] == large[1]).all() and (small[1] == 1).all()
    assert large[2].sum() < small[2].sum() < small[3].sum() and large[0].sum() < small[0].sum()
    assert large[0].sum() == pytest.approx(large[2].sum(), abs=0.3)
    small, large = see.tables(w2v.plot_matrices(pair, same_scale=False))
    assert (small.colours[[0, 2]] == large.colours[[0, 2]]).all()


def test_numbers_are_short_and_only_zero_is_bare(see):
    numbers = [0, -0.001, -1.236, 12.34, -123.4, 9876.5, 54321, np.inf]
    assert [*map(short, numbers)] == ["0", "0.00", "−1.24", "12.3", "−123", "9876", "5e+04", "inf"]
    assert see.tables(w2v.plot_matrices({"": [[1, -20]]}))[0].written == [["1", "−20"]]


@pytest.mark.parametrize(
    ("dim", "inputs", "combine"),
    [(1, [1], "mean"), (2, [0, 4, 0], "sum"), (5, [5, 1], "mean"), (30, [2], "mean")],
)
def test_the_step_diagram(see, dim, inputs, combine):
    V, U = matrices(dim)
    share = 1 if combine == "sum" else None
    true = see.truth(V, U, inputs, range(6), [0, 0, 0, 1, 0, 0], True, share)
    figure = w2v.plot_forward(V.tolist(), U.tolist(), inputs, 3, WORDS, combine)
    x, lookup, h, outputs, z, y_hat, y = see.tables(figure)
    x.shows([[word == it for word in range(6)] for it in inputs], 0)
    lookup.shows(V[:8]), h.shows(true.h[:8]), outputs.shows(U[:, :8])
    z.shows(true.scores), y_hat.shows(true.p), y.shows(true.labels, 0)
    y_hat.is_fullest_at(1), z.is_fullest_at(abs(true.scores).max())
    stages = ["1. one-hot", "2. look up in $V$", "3. $h", "4. score", "5. softmax", "6. loss"]
    assert all(any(text.startswith(stage) for text in written(figure)) for stage in stages)
    assert x.columns == outputs.rows == WORDS and (x.cells[0, :, 0] == lookup.cells[0, :, 0]).all()
    assert all(np.allclose(it.cells[:, 0, 1], outputs.cells[:, 0, 1]) for it in (z, y_hat, y))
    assert [it.heading for it in (outputs, z, y_hat, y)] == ["$U$", "$z = Uh$", r"$\hat y$", "$y$"]
    assert f"6. loss $J$ = −log {true.p[3]:.3g} = {true.loss:.2f}" in written(figure)
    name = f"$h$ = {combine} of the $v_t$" if len(inputs) > 1 else "$h = v_c = Vx$"
    assert f"3. {name}" in written(figure)
    assert ("showing 8 of the 30 dimensions" in written(figure)) == (dim == 30)

    patches = figure.axes[0].patches
    outlines = [it.get_window_extent() for it in patches if isinstance(it, Rectangle)]

    def outlined(cells):
        return [i for i, cell in enumerate(cells) if any(it.contains(*cell) for it in outlines)]

    assert outlined(lookup.cells[0]) == outlined(lookup.cells[-1]) == sorted({*inputs})
    assert all(outlined(it.cells[:, 0]) == [3] for it in (z, y_hat, y))
    down, across = (it.get_verts()[0] for it in patches if isinstance(it, FancyArrow))  # the tips
    assert h.box.padded(10).contains(*down) and down[1] > h.box.y1
    assert outputs.box.containsy(across[1]) and h.box.containsy(across[1])
    assert 0 < outputs.box.x0 - across[0] < 180
    see.tidy(figure)


@pytest.mark.parametrize(("dim", "rate"), [(1, 1), (2, 0.3), (4, 2)])
def test_each_arrow_is_minus_rate_times_gradient(see, dim, rate):
    V, U = matrices(dim)
    step = w2v.gradients(V, U, [1, 4, 1], 3, "negative", noise=[5, 0, 5])
    ax = w2v.plot_step(V.tolist(), U.tolist(), step, WORDS, rate)
    see.plane(ax, V, U, WORDS, WORDS, see.truth(V, U, [1, 4, 1], [3, 5, 0, 5], [1, 0, 0, 0]), rate)
    assert ax.get_ylabel().endswith("of 4") == (dim == 4)


def test_plot_step_draws_in_given_axes_at_rate_one(see):
    (V, U), (_, ax) = matrices(2), plt.subplots()
    assert w2v.plot_step(V, U, w2v.gradients(V, U, [1], 0), WORDS, ax=ax) is ax
    see.plane(ax, V, U, WORDS, WORDS, see.truth(V, U, [1], range(6), [1, *[0] * 5], True), 1)


def test_an_input_with_no_gradient_is_still_an_input():
    V, U = matrices(2)[0], np.zeros((6, 2))
    ax = w2v.plot_step(V, U, w2v.gradients(V, U, [1], 0), WORDS)
    (line,) = (line for line in ax.lines if line.get_label() == "v, input")
    assert line.get_xydata().tolist() == [V[:, 1].tolist()]


def climb(ax, word):
    """Follow the drawn branches from a word up to the root. Return (node, turn, label, branch)s."""
    at = {tuple(text.get_position()): text.get_text() for text in ax.texts}
    (here,), path = [xy for xy, text in at.items() if text.split("\n")[0] == word], []
    while branches := [it for it in ax.lines if tuple(it.get_xydata()[1]) == here]:
        above = tuple(branches[0].get_xydata()[0])
        (x, y), (parent_x, parent_y) = ax.transData.transform([here, above])
        assert parent_y > y and here[1] == above[1] + 1
        label = at[tuple(np.mean([here, above], axis=0))]
        path.insert(0, (at[above], int(x > parent_x), label, branches[0]))
        here = above
    return path


@pytest.mark.parametrize("chosen", [0, 4])
def test_the_tree_shows_each_path_and_its_probabilities(chosen):
    tree, right = w2v.huffman_tree([9, 3, 30, 4, 5, 8]), [0.9, 0.2, 0.35, 0.6, 0.15]
    plain, ax = w2v.plot_tree(tree, WORDS), w2v.plot_tree(tree, WORDS, chosen, right)
    ax.figure.canvas.draw()
    leaves = {text.get_text().split("\n")[0]: text for text in ax.texts if "\n" in text.get_text()}
    for i, word in enumerate(WORDS):
        nodes, turns = tree.path(i)
        expected = [(f"n{node}", turn, str(turn)) for node, turn in zip(nodes, turns)]
        assert [it[:3] for it in climb(plain, word)] == expected
        chances = [right[node] if turn else 1 - right[node] for node, turn in zip(nodes, turns)]
        assert leaves[word].get_text() == f"{word}\n{np.prod(chances):.3f}"
        assert (leaves[word].get_weight() == "bold") == (i == chosen)
        if i == chosen:
            _, _, labels, branches = zip(*climb(ax, word))
            assert list(labels) == [f"{p:.2f}" for p in chances]
            assert {it for it in ax.lines if it.get_linewidth() > 2} == {*branches}
            assert {it for it in ax.lines if it.get_color() == branches[0].get_color()} == {
                *branches
            }
    assert ax.get_ylabel() == "turns from the root" and list(ax.get_yticks()) == [
        *range(tree.lengths.max() + 1)
    ]
    assert max(line.get_linewidth() for line in plain.lines) < 2
    boxes = [text.get_window_extent() for text in leaves.values()]
    assert all(box.count_overlaps(boxes) == 1 and ax.bbox.containsy(box.y0) for box in boxes)
    assert all(ax.bbox.containsx(box.intervalx.mean()) for box in boxes)


V, U = matrices(2)
STEP, TREE = w2v.gradients(V, U, [0], 1), w2v.huffman_tree(range(1, 7))
WIDE = w2v.random_matrices(501, 2)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: w2v.plot_matrices({"V": V}, WORDS), r"V has shape \(2, 6\)"),
        (lambda: w2v.plot_matrices({"V": V}, None, WORDS[:2]), r"V has shape \(2, 6\)"),
        (lambda: w2v.plot_matrices({"V": np.ones((51, 50))}), "2,500"),
        (lambda: w2v.plot_forward(V, U, [0], 1, WORDS[1:]), "6 columns"),
        (lambda: w2v.plot_forward(*WIDE, [0], 1, ["a"] * 501), "fits 30"),
        (lambda: w2v.plot_step(V, U, STEP, WORDS[1:]), "their words"),
        (lambda: w2v.plot_step(V, U[1:], STEP, WORDS), "gave this step"),
        (lambda: w2v.plot_step(*WIDE, w2v.gradients(*WIDE, [0], 1), ["a"] * 501), "at most 500$"),
        (lambda: w2v.plot_tree(TREE, WORDS[1:]), "a word for each leaf"),
        (lambda: w2v.plot_tree(TREE, WORDS, -1), "from 0 to 5"),
        (lambda: w2v.plot_tree(TREE, WORDS, 0, [0.5] * 6), "5 inner nodes"),
    ],
)
def test_bad_requests_say_why_and_leave_no_figure(call, message):
    with pytest.raises(ValueError, match=message):
        call()
    assert not plt.get_fignums()
