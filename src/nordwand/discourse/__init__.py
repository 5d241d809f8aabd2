"""What connects the sentences of a document."""
