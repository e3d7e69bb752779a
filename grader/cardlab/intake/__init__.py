"""An archive, a folder or loose files become an Upload."""
