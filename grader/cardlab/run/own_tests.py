from cardlab.marking.own_tests import *

Trial, try_out = OwnTestResults, run_own_tests
