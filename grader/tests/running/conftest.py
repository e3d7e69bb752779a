from functools import partial

import pytest


@pytest.fixture(scope="session")
def grade_files(grade_with_any, grader):
    """These tests are about what one run does to the next, so nothing may come from memory."""
    return partial(grade_with_any, grader=grader)
