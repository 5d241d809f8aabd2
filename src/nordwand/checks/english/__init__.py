"""English to German and to French, where a model stands in for the word lexicon."""
