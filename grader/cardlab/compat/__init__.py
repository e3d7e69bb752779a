"""Keeps the Python names of earlier releases working. Live code never imports this package.

`moved/` has one file for each package that has lost a name. Such a file has up to two tables, in
which every place is written without the leading "cardlab.".

MOVED leads from an old place to today's:

    "classroom.desk": "classroom.worker"                    every name of a module
    "run.explain": "compat.kept.explain, runtime.explain"   the same, looked up in turn
    "classroom.desk:Desk": "classroom.worker:Worker"        one name

RENAMED gives, for a class or function in today's place, what its attributes and arguments were
called. It is in the file of the package where that class or function now lives:

    "classroom.store:Store": {"forget": "delete"}
    "classroom.store:Store": {"size": "compat.kept.store:size"}   a method or property that is gone

`kept/` holds the old code that has no twin among the live code.
"""
