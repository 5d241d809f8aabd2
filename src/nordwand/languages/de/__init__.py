"""German: nouns, compounds and noun phrases."""
