from cardlab.sandbox.sandbox import *

Program, Step = Contents, Action
