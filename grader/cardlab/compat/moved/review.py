RENAMED = {"review.merging:MergedMarks": {"is_complete": "compat.kept.classroom:is_complete"}}
