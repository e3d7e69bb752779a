"""A Gradescope autograder: the zip, and what runs inside it."""
