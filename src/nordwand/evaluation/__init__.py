"""Scoring translations against a reference: BLEU, chrF, and the poster's tables."""
