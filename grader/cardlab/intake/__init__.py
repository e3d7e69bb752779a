"""Step 1: an archive, a folder or loose files become an Upload."""
