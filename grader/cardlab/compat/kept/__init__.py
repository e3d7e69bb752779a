"""Code of earlier releases that nothing uses any more, but that a script may still import."""
