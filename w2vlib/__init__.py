"""The helper library of the word2vec course."""
