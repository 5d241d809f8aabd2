"""LibreTranslate's HTTP API and the review page. It needs the server extra."""
