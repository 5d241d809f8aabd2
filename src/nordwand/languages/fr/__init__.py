"""French: nouns, agreement and typography."""
