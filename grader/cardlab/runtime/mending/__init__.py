"""Small mechanical mends, such as a marker would make before marking the rest.

A mend never supplies logic and never comes from the solution: it is made of the student's own text,
the stubs that they received, and Python's own words. syntax.py, names.py and statements.py
propose mends, and search.py keeps those that the tests bear out.
"""
