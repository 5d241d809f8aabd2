"""Errors that a user can mend. Each message names the file, the place and the remedy."""


class NordwandError(Exception):
    """Bad input or usage."""


class InputError(NordwandError):
    """A document, corpus or glossary cannot be read, or a result cannot be written."""


class ModelError(NordwandError):
    """A model is missing, damaged, too new or made for other languages."""
