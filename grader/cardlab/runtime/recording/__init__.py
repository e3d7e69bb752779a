"""Records a run of the student's code as plain data, and shows what the record holds.

`record` describes the data and `recorder` makes it. `trace` picks the few lines that feedback
shows, and `wording` writes a recorded value as text.
"""
