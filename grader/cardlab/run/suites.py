from cardlab.marking.suites import *
