"""The course's content (levels, solutions, starter), read into plain data."""
