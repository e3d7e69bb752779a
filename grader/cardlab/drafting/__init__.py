"""Drafts a kit from the solution and tests that an instructor already has."""
