"""`python -m cardlab` is the `grade` command."""

from cardlab.commands.main import main

if __name__ == "__main__":
    raise SystemExit(main())
