"""Where each name of an earlier release now lives. The package above explains the tables."""
