from cardlab.marking.runner import Runner

__all__ = ["Runner"]
