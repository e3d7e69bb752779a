from cardlab.marking.runner import *
