"""Everything that is done to a student's program: importing, guarding and explaining it.

The grader's child, check.py, the notebooks and the workbench all use this package. Students receive
it, so it needs only Python 3.9 and its standard library (and pytest, to run tests). It starts no
thread or process and handles no signal, so a browser can run it. Its imports are relative because
the grader's child loads it under another name.
"""
