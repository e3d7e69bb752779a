"""The files that each assignment needs are picked out of an Upload."""
