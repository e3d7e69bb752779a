"""The two ways in which a command ends without a grade."""


class UnusableInput(Exception):
    """A file or an option cannot be used. One sentence: the cause and what to do. Exit status 2."""


class GraderFault(Exception):
    """The grader or the kit went wrong, so no score is given. Exit status 1."""
