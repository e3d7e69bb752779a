"""Step 2: the files that each assignment needs are picked out of an Upload."""
