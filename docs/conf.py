"""Sphinx's settings, for scripts/build_site.py."""

project = html_title = "word2vec, by hand"
author = "the w2vlib authors"
copyright = "2027"
extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx-mathjax-offline"]
exclude_patterns = [".*", "jupyter_execute"]
default_role = "code"

myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
nb_execution_mode = "off"  # show the stored outputs, which the tests keep true

autodoc_typehints = "none"
autodoc_member_order = "bysource"

html_theme = "sphinx_book_theme"
html_theme_options = {"use_download_button": False}
