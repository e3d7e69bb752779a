"""What a test does when the machine lacks something that it needs."""

import os

import pytest


def skip_unless_in_ci(reason):
    """CI's machine has everything, so a lack there is a fault, perhaps of the product itself."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)
