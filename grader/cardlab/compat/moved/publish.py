MOVED = {
    "publish.gradescope.metadata:for_later_uploads": "compat.kept.final:for_later_uploads",
    "publish.gradescope.metadata:read_history": "compat.kept.final:read_history",
    "publish.gradescope.metadata:read_times": "compat.kept.final:read_times",
    "publish.notebook_room:Room": "publish.notebook_folder:Prepared",
    "publish.notebook_room:prepare_room": "publish.notebook_folder:prepare_folder",
    "publish.notebook_room:room_files": "publish.notebook_folder:folder_files",
}
