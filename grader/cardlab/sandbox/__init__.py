"""The child processes that run student code: starting, confining, questioning and ending them."""
