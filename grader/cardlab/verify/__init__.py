"""Proof that a kit marks correctly, for whoever edits it."""
