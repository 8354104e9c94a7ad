"""What lesson 10's prose claims, and that each change it invites holds."""

from scipy.stats import spearmanr

assert (model.settings.architecture, model.settings.objective) == ("cbow", "negative")
assert np.allclose(vectors.matrix, model.V.T + model.U)

# The defaults reach the published scores. This is one seed, so the bounds lie about three standard
# deviations under the published means.
assert w2v.evaluate_similarity(vectors, "wordsim353").spearman > 0.64
assert w2v.evaluate_similarity(vectors, "simlex999").spearman > 0.215
assert analogies.accuracy > 0.155

# Neighbours
assert "decrease" in dict(vectors.most_similar("increase", 5))
assert vectors.similarity("bank", "money") > vectors.similarity("bank", "river")
printed = rerun("def known", {'"germany", "guitar"': '"Germany", "qwzx", ""'})
assert printed.count("out of vocabulary") == 2 and "Germany:" in printed


# Analogies, with a student's function in use
def my_analogy(E, a, b, c):
    units = E / np.sqrt((E**2).sum(axis=1))[:, None]
    order = np.argsort(units @ units[a] - units @ units[b] - units @ units[c])
    return next(i for i in order if i not in (a, b, c))


assert "'qwzx' is out of vocabulary" in rerun("question = ", {'"woman"]': '"qwzx"]'})
for asked in ['"France", "paris", "italy"', '"the", "seine", "of"', '"man", "king", "woman"']:
    printed = rerun("question = ", {'"man", "king", "woman"': asked})
    assert "Using your" in printed and answer == allowed[0][0] == vectors.analogy(*question)[0][0]
assert everything[0][0] in question and "queen" in dict(allowed)
assert 0.1 < analogies.accuracy < 0.5 and len(vectors) > 20_000

rerun("kinds = ", {'w2v.evaluate_analogies(vectors, "google")': "analogies"})
bars = {label.get_text(): bar.get_width() for label, bar in zip(ax.get_yticklabels(), ax.patches)}
assert np.isclose(bars["family"], 100 * analogies.sections["family"].accuracy)
assert len(bars) == len(analogies.sections)

# Seeds
assert len({w2v.evaluate_similarity(run).spearman for run in runs}) == 3
assert abs(across) < 0.45 < min(run.similarity("france", "spain") for run in runs)

# V and the sum
alone, summed = toy_tables.values()
assert np.allclose(alone["cat"], V[:, toy.index["cat"]])
assert np.allclose(summed["cat"], V[:, toy.index["cat"]] + U[toy.index["cat"]])
assert alone.most_similar("cat")[0][0] == "dog"
assert summed.most_similar("cat")[0][0] == "fish"
assert np.array_equal(tables["V"].matrix, model.V.T) and tables["V + Uᵀ"] is vectors
assert wordsim["V + Uᵀ"] == w2v.evaluate_similarity(vectors, "wordsim353").spearman > wordsim["V"]
past = [word for word in corpus.words[:2_000] if word.endswith("ed")]
alone, summed = (
    np.mean([near.endswith("ed") for word in past for near, _ in table.most_similar(word, 6)])
    for table in narrow_tables.values()
)
assert alone > 0.5 and alone > summed + 0.15
edits = {'"signed"': '"qwzx"', "narrow = w2v.train": "# narrow = w2v.train"}
assert "'qwzx' is out" in rerun("narrow = ", edits)

# Skip-gram's scores are the shifted PMI, in level as well as in order.
rerun("shifted_pmi = ")
x, y = ax.lines[0].get_data()
assert np.corrcoef(x, y)[0, 1] > 0.95 and abs(np.mean(y - x)) < 0.15
assert abs(np.polyfit(x, y, 1)[0] - 1) < 0.1
assert np.mean((y - x)[np.argsort(x)[-10:]]) > 0

# Counting against training
right = [w2v.evaluate_analogies(it).accuracy for it in (by_counting, skipgram.vectors("input"))]
assert right[1] > right[0]
assert counted > trained - 0.02 > 0.5
settings = skipgram.settings
assert (settings.architecture, settings.window, settings.dim) == ("skipgram", window, D)
assert by_counting.words == skipgram.words and counts.size == 16_000_000
assert counts.sum() == sum(2 * np.maximum(np.diff(common.starts) - d, 0).sum() for d in range(1, 6))
# A column of U√Σ has squared length σ, and the table stretches it by σ.
columns = by_counting.matrix[:, :10].astype(float)
stretch = np.linalg.norm(ppmi(counts).T @ columns, axis=0) / np.linalg.norm(columns, axis=0)
assert np.allclose((columns**2).sum(axis=0), stretch, rtol=0.01)


def my_ppmi(N):
    result, rows, columns, total = np.zeros(N.shape), N.sum(axis=1), N.sum(axis=0), N.sum()
    for c, o in np.ndindex(N.shape):
        if N[c, o]:
            result[c, o] = max(0, np.log(N[c, o] / rows[c] / (columns[o] / total)))
    return result


printed = rerun("by_counting = ")
assert "Using your" in printed and "too slow" in printed

# Bias
assert "'qwzx' is out" in rerun("couples = ", {'"farmer"': '"qwzx"'})
rerun("couples = ")
bars = {label.get_text(): bar.get_width() for label, bar in zip(ax.get_yticklabels(), ax.patches)}
assert bars["nurse"] > bars["soldier"] + 0.1
towards_she = [vectors.similarity(job, "she") - vectors.similarity(job, "he") for job in bars]
assert spearmanr(towards_she, list(bars.values())).statistic > 0.5
