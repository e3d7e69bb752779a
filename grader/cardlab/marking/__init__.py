"""The hidden suites run in this process, and put their questions to a sandbox."""
