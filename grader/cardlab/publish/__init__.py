"""What an instructor builds from a kit for others to use."""
