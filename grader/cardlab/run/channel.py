from cardlab.sandbox.channel import *
