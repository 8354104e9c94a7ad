"""What the tour's prose claims."""

import numpy as np

assert {"spain", "germany", "italy"} & set(dict(vectors.most_similar("france", 6)))
assert answers[0][0] == "spanish" and answers[0][1] <= 1

printed = rerun("too rare in this text", {'"river", "tax"': '"Tax", "qwzx", "two words", ""'})
assert printed.count("too rare") == 3 and "taxes" in printed.splitlines()[2]

# On the t-SNE map each group has a place of its own; PCA mixes them more.
labels = np.repeat(list(groups), [len(group) for group in groups.values()])
own = {}
for method in ["pca", "tsne"]:
    rerun(f'method="{method}"', {"w2v.plot_embedding": "ax = w2v.plot_embedding"})
    points = np.vstack([dots.get_offsets() for dots in ax.collections[: len(groups)]])
    nearest = np.linalg.norm(points[:, None] - points, axis=2).argsort(axis=1)[:, 1]
    own[method] = np.mean(labels[nearest] == labels)
assert 0.4 < own["pca"] < own["tsne"] and own["tsne"] > 0.9, own
