"""The one compiled update, for skip-gram and CBOW with negative sampling or the tree.

It is `gradients` again, for a whole window at once. The context words predict the centre word: H
has a hidden vector for each of them (skip-gram) or one for them all (CBOW), and each hidden vector
is scored against the same few rows of U.

Here V is stored with a row per word. `load` and `store` move a whole row of V, U or H at once, or
the next LANES numbers of a plain array.
"""

from typing import Any, NamedTuple

import numpy as np

from w2vlib.maths.huffman import Tree
from w2vlib.support.arrays import Array
from w2vlib.training.compiled import compiled, inlined
from w2vlib.training.compiled.products import add_product
from w2vlib.training.compiled.simd import LANES, load, prefetch, store, total

UNUSED = -30.0  # a score whose prediction and loss are 0 in float32, to fill spare lanes
IN_ORDER = np.arange(200, dtype=np.uint32)  # the rows of H, at the widest window


class Text(NamedTuple):
    words: Array
    windows: Array  # a row of places in `words` for each window: first, centre, end
    noise: Array  # a row of noise words for each window


class Rule(NamedTuple):
    cbow: bool
    mean: bool
    rate: float
    top: int  # this thread has its own copy of U[:top], which starts at row `own_top`
    own_top: int


class Scratch(NamedTuple):
    inputs: Array
    rows: Array
    labels: Array
    H: Array
    block: Array  # a row for each hidden vector: first its scores, then −rate × error


@compiled
def train_windows(
    V: Array, U: Array, text: Text, tree: Tree, rule: Rule, scratch: Scratch
) -> tuple[float, int]:
    """Take a step on each window's summed loss. Return all the loss, and how many predictions."""
    loss, predictions = 0.0, 0
    for i in range(len(text.windows)):
        inputs = scratch.inputs[: list_context(text, i, scratch.inputs)]
        if len(inputs) == 0:
            continue
        rows = scratch.rows[: list_rows(text, i, tree, rule, scratch.rows, scratch.labels)]
        H = scratch.H[: 1 if rule.cbow else len(inputs)]
        share = np.float32(1 / len(inputs) if rule.mean else 1)

        look_up(V, inputs, share, rule.cbow, H)
        score(H, U, rows, scratch.block)
        fetch_ahead(V, U, text, i, tree)  # here, memory is idle
        loss += errors(scratch.block, len(H), len(rows), scratch.labels, rule.rate)
        move_inputs(V, inputs, share, rule.cbow, U, rows, scratch.block)  # first: it needs old U
        move_outputs(U, rows, H, scratch.block)
        predictions += len(H)
    return loss, predictions


@inlined
def list_context(text: Text, i: int, inputs: Array) -> Any:
    first, centre, end = text.windows[i, 0], text.windows[i, 1], text.windows[i, 2]
    for place in range(first, end - 1):
        inputs[place - first] = text.words[place + (place >= centre)]
    return end - first - 1


@inlined
def list_rows(text: Text, i: int, tree: Tree, rule: Rule, rows: Array, labels: Array) -> Any:
    """List the rows of U that the objective uses, and what each of them should predict."""
    target = text.words[text.windows[i, 1]]
    if len(tree.lengths):  # for negative sampling the tree is empty
        used = tree.lengths[target]
        for j in range(used):
            node = tree.nodes[target, j]
            rows[j] = node + rule.own_top * (node < rule.top)
            labels[j] = tree.turns[target, j]
        store(labels, used, 0.0)
    else:
        rows[0], labels[0], used = target, 1, 1  # the other labels stay 0
        for k in range(text.noise.shape[1]):
            rows[used] = noise = text.noise[i, k]
            used += noise != target  # a draw of the target itself is skipped
    return used


@inlined
def look_up(V: Array, inputs: Array, share: Any, cbow: bool, H: Array) -> None:
    if cbow:
        h = load(V, inputs[0])
        for k in range(1, len(inputs)):
            h += load(V, inputs[k])
        store(H, 0, share * h)
    else:
        for k in range(len(inputs)):
            store(H, k, load(V, inputs[k]))


@inlined
def score(H: Array, U: Array, rows: Array, block: Array) -> None:
    """scores = U[rows] @ h"""
    for i in range(len(H)):
        h = load(H, i)
        for j in range(len(rows)):
            block[i, j] = total(h * load(U, rows[j]))
        store(block[i], len(rows), UNUSED)


@inlined
def errors(block: Array, hidden: int, used: int, labels: Array, rate: float) -> float:
    """error = prediction − labels. Put −rate × error in place of the scores; return the loss."""
    loss = 0 * load(labels, 0)  # a sum in each lane
    for j in range(0, used, LANES):
        label = load(labels, j)
        for i in range(hidden):
            prediction, losses = predict(load(block[i], j), label)
            store(block[i], j, rate * (label - prediction))
            loss += losses
    return total(loss)


@inlined
def move_inputs(
    V: Array, inputs: Array, share: Any, cbow: bool, U: Array, rows: Array, block: Array
) -> None:
    """dh = error @ U[rows], and each word that made h gets its share."""
    if cbow:
        move = block[0, 0] * load(U, rows[0])
        for j in range(1, len(rows)):
            move += block[0, j] * load(U, rows[j])
        for k in range(len(inputs)):
            store(V, inputs[k], load(V, inputs[k]) + share * move)
    else:
        add_product(V, inputs, block, U, rows)


@inlined
def move_outputs(U: Array, rows: Array, H: Array, block: Array) -> None:
    """dU[rows] = outer(error, h)"""
    add_product(U, rows, block.T, H, IN_ORDER[: len(H)])


@inlined
def predict(score: Any, label: Any) -> tuple[Any, Any]:
    """Return σ(score) and the loss, to about 1e-6, in arithmetic that runs on whole rows."""
    s = max(-30.0, min(score, 30.0))
    even, odd = 1 + s * s * (1 / 640), 1 / 16 + s * s * (1 / 61440)
    up, down = even + s * odd, even - s * odd  # exp(s / 8) = up / down, by Padé's formula
    for _ in range(3):
        up, down = up * up, down * down
    small, both = min(up, down), up + down
    z = small / (2 * both - small)  # log(1 + exp(−|s|)) is 2 artanh(z), whose series follows
    zz = z * z
    log_term = z * (2 + zz * (2 / 3 + zz * (2 / 5 + zz * (2 / 7 + zz * (2 / 9)))))
    return up / both, max(score, 0.0) - label * score + log_term


@inlined
def fetch_ahead(V: Array, U: Array, text: Text, i: int, tree: Tree) -> None:
    """Ask memory now for rows that the next windows will need. This changes no result."""
    soon, later = min(i + 2, len(text.windows) - 1), min(i + 12, len(text.windows) - 1)
    target, newcomer = text.words[text.windows[soon, 1]], text.words[text.windows[later, 1]]
    prefetch(V, newcomer)
    if len(tree.lengths):
        prefetch(tree.lengths, newcomer)
        prefetch(tree.turns[newcomer], 0)
        prefetch(tree.nodes[newcomer], 0)
        prefetch(tree.nodes[newcomer], 15)  # a path may cross into a second cache line
        for j in range(tree.lengths[target] // 2, tree.lengths[target]):  # the top is never far
            prefetch(U, tree.nodes[target, j])
    else:
        prefetch(U, target)
        for k in range(text.noise.shape[1]):
            prefetch(U, text.noise[soon, k])
