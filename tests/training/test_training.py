import hashlib
import subprocess
import sys
from itertools import product

import numpy as np
import pytest

import w2vlib as w2v
from w2vlib.maths.backprop import OBJECTIVES
from w2vlib.training.loop import Run

INPUTS = [("skipgram", "mean"), ("cbow", "mean"), ("cbow", "sum")]
MODELS = [(a, objective, combine) for (a, combine), objective in product(INPUTS, OBJECTIVES)]
TOY = w2v.load_corpus("toy")
COUNTS = w2v.pair_counts(TOY, window=1)
P = COUNTS / COUNTS.sum(axis=1, keepdims=True)
FULL_RANK = {"dim": 16, "window": 1, "subsample": 0, "epochs": 1500, "progress": False}


@pytest.mark.parametrize("architecture, objective, combine", MODELS)
def test_every_model_learns_the_toy_with_its_defaults(architecture, objective, combine):
    for seed in range(3):
        model = w2v.train(TOY, architecture, objective, combine=combine, seed=seed)
        assert np.mean(model.losses[-5:]) < 0.85 * model.losses[0]
        assert model.V.shape == (80, 11) and model.U.shape == (10 if model.tree else 11, 80)
        vectors = model.vectors("input")
        for a, b, stranger in ("cat", "dog", "gold"), ("gold", "silk", "fish"):
            assert vectors.similarity(a, b) > vectors.similarity(a, stranger) + 0.1


def test_softmax_converges_to_the_counts_and_their_entropy():
    model = w2v.train(TOY, "skipgram", "softmax", **FULL_RANK)
    np.testing.assert_allclose([w2v.softmax(z) for z in (model.U @ model.V).T], P, atol=0.01)
    entropy = -(COUNTS[P > 0] * np.log(P[P > 0])).sum() / COUNTS.sum()
    assert model.losses[-1] == pytest.approx(entropy, abs=0.01)


def test_the_tree_is_the_shortest_for_what_subsampling_leaves():
    text = w2v.Corpus.from_sentences([["the"] * 3000 + ["a", "b", "c"] * 1000])
    options = {"objective": "hierarchical", "epochs": 1, "progress": False}
    assert sorted(w2v.train(text, subsample=0, **options).tree.lengths) == [1, 2, 3, 3]
    # About 140 of "the" are left, which is less than two of the others at 83 each.
    assert sorted(w2v.train(text, subsample=0.001, **options).tree.lengths) == [2, 2, 2, 2]


def test_the_tree_converges_to_the_counts():
    model = w2v.train(TOY, "skipgram", "hierarchical", **FULL_RANK)
    for c, o in np.ndindex(P.shape):
        step = w2v.gradients(model.V, model.U, [c], o, "hierarchical", tree=model.tree)
        assert np.exp(-step.loss) == pytest.approx(P[c, o], abs=0.02)


def test_negative_sampling_converges_to_shifted_pmi():
    model = w2v.train(TOY, "skipgram", negatives=4, **FULL_RANK | {"epochs": 4000})
    c, o = np.nonzero((P > 0) & (P < 1))
    # A word is noise only for the pairs of which it is not the target.
    noise = 4 * w2v.noise_distribution(TOY.counts)[o] * (1 - P[c, o])
    np.testing.assert_allclose((model.U @ model.V)[o, c], np.log(P[c, o] / noise), atol=0.15)


def test_the_loss_curve_starts_at_the_untrained_loss():
    model = w2v.train(TOY, "cbow", "softmax", rate=1e-6, epochs=2)
    assert model.losses == pytest.approx([np.log(11)] * 2, abs=1e-4)


def test_a_seed_gives_the_same_bits_in_a_new_process():
    code = (
        "import hashlib, w2vlib as w\n"
        f"for objective in {OBJECTIVES}:\n"
        "    model = w.train(w.load_corpus('toy'), objective=objective, seed=3)\n"
        "    print(hashlib.sha256(model.V.tobytes() + model.U.tobytes()).hexdigest())"
    )
    there = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    for seed, same in (3, True), (4, False):
        for objective, digest in zip(OBJECTIVES, there, strict=True):
            model = w2v.train(TOY, objective=objective, seed=seed)
            here = hashlib.sha256(model.V.tobytes() + model.U.tobytes()).hexdigest()
            assert (here == digest) == same


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_threads_learn_as_well_as_one(objective):
    text = w2v.load_corpus("wikipedia").head(40_000, 300)
    one, two = (w2v.train(text, objective=objective, epochs=4, workers=n) for n in (1, 2))
    assert two.losses[-1] == pytest.approx(one.losses[-1], rel=0.03)
    assert two.losses[-1] < two.losses[0]


def test_windows_stop_at_sentence_ends_and_nowhere_else():
    apart = w2v.Corpus.from_sentences([["a", "b"], ["c", "d"]] * 200)
    model = w2v.train(apart, "skipgram", "softmax", epochs=30)
    assert w2v.softmax(model.U @ model.V[:, 0])[1] > 0.99

    line = [f"w{i % 50}" for i in range(30_000)] + ["otter", "heron"] * 20
    vectors = w2v.train(w2v.Corpus.from_sentences([line]), subsample=0).vectors()
    assert vectors.most_similar("otter")[0][0] == "heron"


def test_an_epoch_takes_each_window_once_in_shuffled_pieces_at_a_falling_rate(monkeypatch):
    centres, rates = [], []

    def note(trainer, words, windows, rate, state):
        centres.extend(windows[:, 1])
        rates.extend([rate] * len(windows))
        return 0.0, len(windows)

    monkeypatch.setattr("w2vlib.training.compiled.blocks.BlockTrainer.run", note)
    w2v.train(w2v.Corpus.from_sentences([[*"abc"] * 20_001]), epochs=2, subsample=0, rate=0.5)
    first, second = np.reshape(centres, (2, -1))
    assert sorted(first) == sorted(second) == list(range(60_003))
    assert (first != second).mean() > 0.5 and (np.diff(first) != 1).sum() > 10
    np.testing.assert_allclose(rates, np.linspace(0.5, 0, len(rates)), atol=0.02)


@pytest.mark.parametrize("architecture, objective, combine", MODELS)
def test_divergence_is_an_error_that_names_the_rate(architecture, objective, combine):
    with pytest.raises(ValueError, match="diverged.*try rate="):
        w2v.train(TOY, architecture, objective, combine=combine, rate=50)


@pytest.mark.parametrize("change", [{}, {"window": 100}, {"negatives": 100}, {"subsample": 0}])
@pytest.mark.parametrize("architecture, objective, combine", MODELS)
def test_default_rates_hold_on_repetitive_text(architecture, objective, combine, change):
    text = w2v.Corpus.from_sentences([["x"] * 60 + ["y", "z"] * 3 + ["w"] * 40] * 20)
    trained, untrained = (
        w2v.train(text, architecture, objective, combine=combine, epochs=10, rate=rate, **change)
        for rate in (None, 1e-6)
    )
    assert trained.losses[-1] < 0.9 * untrained.losses[-1]


@pytest.mark.parametrize(
    "sentences",
    [
        [[*"abc"] * 500],
        [[*"abcdefghij"]] * 150,
        [[f"w{i * 7 % 50}"] * 30 for i in range(60)],
        np.random.default_rng(0).zipf(1.3, (1_500, 2)).astype(str).tolist(),
    ],
    ids=["three words", "one sentence", "runs of a word", "two-word sentences"],
)
def test_twice_the_default_rate_still_learns(sentences):
    text = w2v.Corpus.from_sentences(sentences)
    usual = w2v.train(text)
    bold = w2v.train(text, rate=2 * usual.settings.rate)
    assert bold.losses[-1] < 1.1 * usual.losses[-1] < 1.1 * usual.losses[0]


def test_a_small_text_finds_planted_synonyms():
    text, rng = w2v.load_corpus("speeches").head(20_000), np.random.default_rng(0)
    chosen = text.words[30:150:3]
    planted = w2v.Corpus.from_sentences(
        ([w + "_" * (w in chosen and rng.random() < 0.5) for w in s] for s in text.sentences()), 5
    )

    def score(**settings):
        vectors = w2v.train(planted, **settings).vectors("input")
        lists = [[*dict(vectors.most_similar(word, len(vectors) - 1))] for word in chosen]
        return np.mean([1 / (1 + near.index(word + "_")) for word, near in zip(chosen, lists)])

    assert score() > max(0.3, score(decay=0) + 0.05)


@pytest.mark.parametrize(
    "change, error, message",
    [
        ({"dim": 0}, ValueError, "dim must be a whole number from 1 to 1,024"),
        ({"dim": 2.5}, TypeError, "dim must be"),
        ({"workers": -3}, ValueError, "workers must be"),
        ({"objective": "negativ"}, ValueError, "'softmax', 'negative', 'hierarchical'"),
        ({"rate": float("nan")}, ValueError, "rate must be"),
        ({"subsample": "1e-3"}, TypeError, "subsample must be"),
        ({"subsample": 1e-9}, ValueError, "nothing to train on.*subsample=0"),
        ({"objective": "softmax", "epochs": 10**9}, ValueError, 'hours. Use objective="negative"'),
        ({"decay": -1}, ValueError, "decay must be a number from 0 to 10"),
        ({"on_epoch": []}, TypeError, "models.append"),
        ({"corpus": [["a", "b"]]}, TypeError, "from_sentences"),
    ],
)
def test_bad_requests_say_what_to_change(change, error, message):
    with pytest.raises(error, match=message):
        w2v.train(**{"corpus": TOY} | change)


def test_a_model_too_big_for_memory_is_refused(monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: type("Memory", (), {"total": 1000}))
    with pytest.raises(ValueError, match="lower dim"):
        w2v.train(TOY)


def test_kinds_of_vectors():
    model = w2v.train(TOY)
    for kind, matrix in (None, model.V + model.U.T), ("input", model.V), ("output", model.U.T):
        np.testing.assert_array_equal(model.vectors(kind).matrix, matrix.T)
    tree = w2v.train(TOY, objective="hierarchical")
    np.testing.assert_array_equal(tree.vectors().matrix, tree.V.T)
    with pytest.raises(ValueError, match="nodes, not to words"):
        tree.vectors("sum")


def test_a_model_cannot_scramble_its_corpus():
    with pytest.raises(TypeError, match="sorted"):
        w2v.train(TOY, epochs=1).words.sort()
    assert TOY.words[0] == "the"


def test_on_epoch_gets_models_that_later_epochs_leave_alone():
    models, then = [], []

    def keep(model):
        models.append(model)
        then.append((model.V.copy(), model.U.copy()))

    last = w2v.train(TOY, epochs=4, on_epoch=keep)
    assert [model.losses for model in models] == [last.losses[:n] for n in (1, 2, 3, 4)]
    for model, (V, U) in zip(models, then):
        assert (model.V == V).all() and (model.U == U).all()
    assert (models[-1].V == last.V).all() and (models[0].V != last.V).any()
    unwatched = w2v.train(TOY, epochs=4)
    spoiled = w2v.train(TOY, epochs=4, on_epoch=lambda model: model.V.fill(0))
    assert (last.V == unwatched.V).all() and (spoiled.V == unwatched.V).all()


def test_decay_shrinks_both_matrices_between_epochs_by_the_falling_rate(monkeypatch):
    def fill(run, chunk):  # in place of training, which would move the vectors too
        if not run.losses:
            run.trainer.V[:] = run.trainer.U[:] = 1
        return 0.0, 2

    monkeypatch.setattr(Run, "train_chunk", fill)
    model = w2v.train(TOY, epochs=4, rate=0.2, decay=3)
    for matrix in model.V, model.U:
        np.testing.assert_allclose(matrix, np.exp(-3 * (0.15 + 0.1 + 0.05)), rtol=1e-5)


def test_the_summary_says_when_a_text_is_too_small():
    text = w2v.load_corpus("wikipedia")
    assert "too small" in repr(w2v.train(text.head(3_000), epochs=1))
    assert "too small" not in repr(w2v.train(text.head(30_000), epochs=1))
