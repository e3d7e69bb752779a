from cardlab.marking.model import *
