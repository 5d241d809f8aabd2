"""Translation in which a thing keeps its name from one sentence to the next."""
