"""Which language a text is in."""

from py3langid.langid import MODEL_FILE, LanguageIdentifier  # type: ignore[import-untyped]

from nordwand.server.answers import Detected

_SAMPLE = 2000  # characters
# Two words fit many of the model's languages, and most of what a server is sent is in its source.
_SOURCE_ODDS, _TARGET_ODDS = 30, 5


class Detector:
    def __init__(self, source: str, target: str) -> None:
        self._model = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
        self._odds = {source: _SOURCE_ODDS, target: _TARGET_ODDS}

    def detect(self, text: str) -> Detected:
        ranked = self._model.rank(text[:_SAMPLE])
        weights = {code: likelihood * self._odds.get(code, 1) for code, likelihood in ranked}
        best = max(weights, key=weights.__getitem__)
        return Detected(
            confidence=round(100 * weights[best] / sum(weights.values())), language=best
        )
