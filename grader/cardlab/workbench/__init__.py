"""The workbench: the whole assignment in one web page."""
