"""Steps, hints and the submission zip, as functions that return data. terminal/ prints them.

Students receive this package and never need to read it. Like the runtime, it needs only Python 3.9
and pytest, and outside terminal/ it runs in a browser.
"""
