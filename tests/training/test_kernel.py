"""The fast updates and their random choices, against the NumPy gradients and closed forms."""

import numpy as np
import pytest
from scipy.stats import chisquare

import w2vlib as w2v
from w2vlib.maths.backprop import TREES, tree_for
from w2vlib.training.compiled import sampling
from w2vlib.training.compiled.blocks import BlockTrainer
from w2vlib.training.full_softmax import SoftmaxTrainer
from w2vlib.training.settings import Settings

COUNTS = np.array([40, 20, 9, 9, 5, 3, 2])
WORDS = np.array([6, 2, 0, 2, 1, 0, 5, 2, 3], np.int32)
INPUTS = [("skipgram", "mean"), ("cbow", "mean"), ("cbow", "sum")]
RATE = 0.1


def state(seed):
    return np.random.default_rng(seed).bit_generator.random_raw(1)


def settings_of(architecture, objective, combine="mean", dim=7, negatives=3, workers=1):
    return Settings(architecture, objective, combine, dim, 4, negatives, 0, 1, RATE, 0, 0, workers)


def randomise(trainer, seed, scale):
    rng = np.random.default_rng(seed)
    for matrix in trainer.V, trainer.U:
        matrix[:] = rng.normal(0, scale / matrix.shape[1] ** 0.25, matrix.shape)
    return trainer.V.T.astype(float), trainer.U.astype(float)


def block_trainer(settings, windows, seed):
    """Return a trainer whose noise table is just long enough, so that each draw is known."""
    rng, tree = np.random.default_rng(seed), tree_for(settings.objective, COUNTS)
    trainer = BlockTrainer(COUNTS, settings, tree, rng)
    trainer.noise = trainer.noise[: len(windows) * settings.negatives]
    return trainer, tree


def numpy_steps(V, U, settings, window, tree=None, noise=()):
    first, centre, end = window
    context = [int(WORDS[i]) for i in range(first, end) if i != centre]
    groups = [context] if settings.architecture == "cbow" and context else [[w] for w in context]
    options = {"objective": settings.objective, "combine": settings.combine, "tree": tree}
    if settings.objective == "negative":
        options["noise"] = [int(word) for word in noise if word != WORDS[centre]]
    return [w2v.gradients(V, U, group, int(WORDS[centre]), **options) for group in groups]


def stepped(V, U, steps):
    return V - RATE * sum(s.dV for s in steps), U - RATE * sum(s.dU for s in steps)


def assert_reached(trainer, V, U, steps, result):
    assert result == (pytest.approx(sum(s.loss for s in steps), rel=2e-5, abs=1e-4), len(steps))
    tolerance = 2e-5 * max(1, abs(V).max())
    np.testing.assert_allclose(trainer.V.T, V, atol=tolerance)
    np.testing.assert_allclose(trainer.U, U, atol=tolerance)


@pytest.mark.parametrize("dim, negatives", [(7, 3), (37, 19), (230, 4)])
@pytest.mark.parametrize("objective", ["negative", *TREES])
@pytest.mark.parametrize("architecture, combine", INPUTS)
def test_one_update_is_the_summed_gradient(architecture, combine, objective, dim, negatives):
    settings = settings_of(architecture, objective, combine, dim, negatives)
    for seed, window in enumerate([(0, 4, 9), (1, 2, 6), (0, 0, 2), (5, 8, 9)] * 3):
        trainer, tree = block_trainer(settings, [window], seed)
        V, U = randomise(trainer, seed, scale=[0.5, 1.5, 30][seed // 4])  # scores up to thousands
        steps = numpy_steps(V, U, settings, window, tree, trainer.noise)
        result = trainer.run(WORDS, np.array([window]), RATE, state(seed))
        assert_reached(trainer, *stepped(V, U, steps), steps, result)
        assert not trainer.V_rows["at"][:, dim:].any()


@pytest.mark.parametrize("objective", ["negative", *TREES])
@pytest.mark.parametrize("architecture, combine", INPUTS)
def test_many_windows_are_single_updates_in_turn(architecture, combine, objective):
    settings = settings_of(architecture, objective, combine)
    windows = [(5, 5, 9), (5, 6, 8), (4, 4, 5), (0, 1, 3), (0, 2, 4), (2, 3, 4)]  # one is alone
    trainer, tree = block_trainer(settings, windows, 0)
    (V, U), all_steps = randomise(trainer, 0, 1), []
    for window, noise in zip(windows, np.split(trainer.noise, len(windows))):
        steps = numpy_steps(V, U, settings, window, tree, noise)
        (V, U), all_steps = stepped(V, U, steps), all_steps + steps
    result = trainer.run(WORDS, np.array(windows), RATE, state(0))
    assert_reached(trainer, V, U, all_steps, result)


def test_each_of_two_workers_moves_the_top_of_the_tree_half_way():
    settings, window = settings_of("cbow", "hierarchical", workers=2), (0, 4, 9)
    trainer, tree = block_trainer(settings, [window], 0)
    V, U = randomise(trainer, 0, 1)
    [step] = numpy_steps(V, U, settings, window, tree)
    result = trainer.run(WORDS, np.array([window]), RATE, state(0))
    assert_reached(trainer, V - RATE * step.dV, U - RATE * step.dU / 2, [step], result)


@pytest.mark.parametrize("architecture, combine", INPUTS)
def test_a_softmax_batch_is_the_summed_gradient(architecture, combine):
    settings = settings_of(architecture, "softmax", combine)
    trainer = SoftmaxTrainer(len(COUNTS), settings)
    V, U = randomise(trainer, 0, 1)
    windows, steps = [(0, 2, 6), (2, 3, 6), (1, 4, 6), (5, 5, 6), (6, 6, 9)], []
    for first, centre, end in windows:
        if architecture == "skipgram":  # the centre goes in, so one softmax serves the window
            context = [int(WORDS[i]) for i in range(first, end) if i != centre]
            steps += [w2v.gradients(V, U, [int(WORDS[centre])], word) for word in context]
        else:
            steps += numpy_steps(V, U, settings, (first, centre, end))
    result = trainer.run(WORDS, np.array(windows), RATE, state(0))
    assert_reached(trainer, *stepped(V, U, steps), steps, result)


@pytest.mark.parametrize("counts", [COUNTS, 10**6 // np.arange(1, 50_000)])
def test_noise_follows_the_counts_to_the_power_three_quarters(counts):
    table = sampling.noise_table(counts, np.random.default_rng(0))
    chances = counts**0.75 / (counts**0.75).sum()
    np.testing.assert_allclose(np.bincount(table) / len(table), chances, rtol=0.05)
    assert np.mean(table[1:] == table[:-1]) == pytest.approx(chances @ chances, rel=0.1)


def test_each_chunk_reads_its_noise_from_a_new_place():
    moved = set()
    for seed in range(10):
        trainer = BlockTrainer(
            COUNTS, settings_of("cbow", "negative"), None, np.random.default_rng(0)
        )
        trainer.V[:] = 1
        trainer.run(WORDS, np.array([(0, 0, 2)]), RATE, state(seed))
        moved.add(trainer.U.tobytes())
    assert len(moved) > 5


def test_windows_have_an_even_radius_and_stop_at_sentence_ends():
    starts, windows = np.array([0, 3, 3, 4, 50_004, 50_006]), np.zeros((50_005, 3), np.int64)
    sampling.draw_windows(starts, 0, 1, 5, state(0), windows)
    first, centres, end = windows.T
    assert centres.tolist() == list(range(1, 50_006))
    sentence = np.searchsorted(starts, centres, side="right") - 1
    assert (starts[sentence] <= first).all() and (end <= starts[sentence + 1]).all()
    inside = (centres > 10) & (centres < 49_990)
    left, right = (centres - first)[inside], (end - 1 - centres)[inside]
    assert (left == right).all() and set(left) == {1, 2, 3, 4, 5}
    assert chisquare(np.bincount(left)[1:]).pvalue > 1e-4


def test_subsampling_keeps_each_word_at_its_own_rate_and_in_its_sentence():
    tokens, starts = np.tile(np.arange(3, dtype=np.int32), 40_000), np.arange(0, 120_001, 3)
    keep = (np.array([1, 0.5, 0.1]) * sampling.CERTAIN).astype(np.uint32)
    kept, kept_starts = np.zeros_like(tokens), np.zeros_like(starts)
    sampling.subsample(tokens, starts, keep, state(0), kept, kept_starts)
    shares = np.bincount(kept[: kept_starts[-1]]) / 40_000
    np.testing.assert_allclose(shares, [1, 0.5, 0.1], atol=0.01)
    assert not kept[kept_starts[:-1]].any()
