"""Groups of words to colour on a map."""

import tomllib

from w2vlib.shipped import shipped


def word_groups() -> dict[str, list[str]]:
    """Return model-labelled groups of common English words, to pass to `plot_embedding`."""
    return tomllib.loads((shipped("data") / "word_groups.toml").read_text(encoding="utf-8"))
