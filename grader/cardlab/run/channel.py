from cardlab.runtime.trouble import Trouble
from cardlab.sandbox.channel import Reply, decode, decode_stack_dump, ended_by, is_stack_dump

__all__ = ["Reply", "Trouble", "decode", "decode_stack_dump", "ended_by", "is_stack_dump"]
