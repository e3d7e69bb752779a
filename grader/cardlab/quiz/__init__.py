"""The paper check: a sheet of questions on each student's own code, and the marks for it."""
