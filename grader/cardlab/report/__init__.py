"""A score becomes a table, a page or a file."""
