"""Marking by hand: the markers' pages, the files that they save, and the marks in those files."""
