"""What an instructor decides for a term: the course file, deadlines and the final mark."""
