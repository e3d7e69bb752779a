"""pytest reads this file by itself. You never need to change it."""

pytest_plugins = ["cardlab.checker.plugin"]
