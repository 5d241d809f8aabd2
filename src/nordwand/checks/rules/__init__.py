"""One module a rule. Each has `check(document)`, which yields the faults of one document."""
