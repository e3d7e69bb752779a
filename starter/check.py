"""Checks your work and tells you the next step. Run it with: python check.py"""

import os
import sys

if __name__ == "__main__":
    if sys.hexversion < 0x03090000:
        sys.exit("This course needs Python 3.9 or later. Install it from python.org.")
    here = os.path.dirname(os.path.realpath(__file__))
    # Python does not look in this folder, where a file such as random.py would hide its library.
    others = [folder for folder in sys.path if os.path.realpath(folder) != here]
    sys.path[:] = [os.path.join(here, "_course"), os.path.join(here, "..", "grader"), *others]
    try:
        from cardlab.checker.terminal.command import main
    except ModuleNotFoundError:
        sys.exit(
            "check.py needs the folder `_course` beside it. Unpack the whole zip first\n"
            "(on Windows: right-click it, then Extract All), and run the check.py in there."
        )
    sys.exit(main(here, sys.argv[1:]))
