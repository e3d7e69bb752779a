MOVED = {
    "publish.notebook_room:Room": "publish.notebook_folder:Prepared",
    "publish.notebook_room:prepare_room": "publish.notebook_folder:prepare_folder",
    "publish.notebook_room:room_files": "publish.notebook_folder:folder_files",
}
