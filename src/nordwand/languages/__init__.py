"""Facts about languages, one folder a language."""
