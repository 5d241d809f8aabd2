"""English as a source language."""
