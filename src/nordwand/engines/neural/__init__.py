"""Marian, M2M100, NLLB and T5 models on CTranslate2."""
