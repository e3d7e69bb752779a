"""Names from release 0.1. The code is in notebook_folder.py."""

from cardlab.publish.notebook_folder import Prepared as Room
from cardlab.publish.notebook_folder import folder_files as room_files
from cardlab.publish.notebook_folder import prepare_folder as prepare_room

__all__ = ["Room", "prepare_room", "room_files"]
