from cardlab.marking.own_tests import OwnTestResults as Trial
from cardlab.marking.own_tests import Rejection

__all__ = ["Rejection", "Trial"]
