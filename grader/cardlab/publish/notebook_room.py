"""The name that scripts import from earlier releases."""

from cardlab.publish.notebook_folder import prepare_folder as prepare_room

__all__ = ["prepare_room"]
