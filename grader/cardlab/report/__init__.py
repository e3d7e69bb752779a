"""Step 5: a score becomes a table, a page or a file."""
