"""The process that runs student code.

It is loaded under another name, by any Python from 3.10 up, so it imports only the standard
library, pytest and itself. Student code can tamper with all of it: nothing here knows an expected
value, and the grader trusts nothing that it says once student code has run.
"""
