from cardlab.sandbox.scratch import *
