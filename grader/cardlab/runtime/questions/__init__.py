"""Makes questions on a student's own code, whose answers are read from recorded runs.

`model` describes the data, and `examiner` makes it. `asking` decides what may be asked about a
call, and `excerpts` which lines a reader needs in order to answer.
"""
