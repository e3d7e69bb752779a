"""Keeps `prepare_room`, the name in release 0.1, importable."""

from cardlab.publish.notebook_folder import prepare_folder as prepare_room

__all__ = ["prepare_room"]
