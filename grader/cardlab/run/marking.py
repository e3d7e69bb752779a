from cardlab.marking.retries import *
