"""Step 3: the hidden suites run in this process, and put their questions to a sandbox."""
