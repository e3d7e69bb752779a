"""Outcomes and the rubric become a score. Nothing here touches a file."""
