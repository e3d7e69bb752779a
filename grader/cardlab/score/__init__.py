"""Step 4: outcomes and the rubric become a score. Nothing here touches a file."""
