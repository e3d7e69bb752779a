"""Spreadsheets, and the facts in those that an instructor types."""
