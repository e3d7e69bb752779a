"""check.py: the checker in a terminal."""
