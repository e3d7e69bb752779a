from cardlab.marking.model import Outcome, Results
from cardlab.runtime.explain import Place

__all__ = ["Outcome", "Place", "Results"]
