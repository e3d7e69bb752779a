from cardlab.marking.driver import CheckFailed as Failure
from cardlab.marking.driver import StudentCode as Student
from cardlab.marking.driver import show

__all__ = ["Failure", "Student", "show"]
