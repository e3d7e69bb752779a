"""A whole class: a platform's download in, a gradebook out."""
