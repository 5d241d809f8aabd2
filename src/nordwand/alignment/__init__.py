"""Links between sentences, and between words, for a pair that no engine aligned."""
