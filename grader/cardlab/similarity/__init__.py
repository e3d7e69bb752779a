"""Finding programs that are unusually alike. It is evidence for a person, and never a mark."""
