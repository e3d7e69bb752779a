"""The machinery behind check.py. You never need to read or change anything in this folder."""
