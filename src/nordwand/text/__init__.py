"""Documents, sentences, tokens and spans."""
