from cardlab.sandbox.launcher import *
