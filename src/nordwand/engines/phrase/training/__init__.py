"""From a parallel corpus to a phrase-based model."""
