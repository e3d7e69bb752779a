"""Everything that is done to a student's program, on Python 3.9 and the standard library."""
