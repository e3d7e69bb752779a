"""Small mechanical mends, such as a marker would make before marking the rest.

A mend needs a failure that points to it, and the text alone must decide it. It supplies no logic,
and is made of the student's own text, the stubs that they received, and Python's own words.
suspects.py finds the slips that have one reading, and trying.py mends those that a failure shows.
"""
