# conda env create -f environment.yml, in this folder. Binder reads this file too.
name: word2vec-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - gensim>=4.4,<5
  - ipykernel>=6.29,<7
  - ipywidgets>=8.1,<9
  - jupyterlab>=4.4,<5
  - matplotlib-base>=3.10,<4
  - numba>=0.62,<1
  - scikit-learn>=1.6,<2
  - pip
  - pip:
      - -e .
