from cardlab.marking.driver import *

Failure, Student = CheckFailed, StudentCode
