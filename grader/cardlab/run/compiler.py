from cardlab.sandbox.compiler import *
