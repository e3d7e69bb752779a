"""Step 3: hidden suites run in this process, and student code in a confined child."""
