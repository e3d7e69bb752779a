"""Checks your work and tells you the next step. Run it with: python check.py"""

import sys
from pathlib import Path

if __name__ == "__main__":
    if sys.hexversion < 0x03090000:
        sys.exit("This course needs Python 3.9 or later. Install it from python.org.")
    here = Path(__file__).resolve().parent
    if not (here / "checker" / "command.py").is_file():
        sys.exit(
            "check.py needs the folder `checker` beside it. Unpack the whole zip first\n"
            "(on Windows: right-click it, then Extract All), and run the check.py in there."
        )
    sys.path.insert(0, str(here))
    from checker.command import main

    sys.exit(main(sys.argv[1:]))
