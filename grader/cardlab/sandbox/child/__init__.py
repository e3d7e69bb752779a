"""The process that runs student code.

Any Python from 3.10 up loads it under another name, so it imports only the standard library,
pytest, the runtime and itself. Student code can tamper with all of it. Nothing here knows an
expected value, and the grader trusts nothing that the child says once student code has run.
"""
