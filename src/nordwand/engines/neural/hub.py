"""Models from the Hugging Face Hub."""

from nordwand.errors import ModelError


class UnavailableError(ModelError):
    """The hub does not give us this model."""

    def __init__(self, name: str, reason: str) -> None:
        super().__init__(f"The model {name} cannot be had: {reason}.")
        self.reason = reason
