from cardlab.marking.sandboxes import *

Bench = Sandboxes
