"""The betting rules of Acey Deucey."""
