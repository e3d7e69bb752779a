"""Lints and type-checks the code that runs in browsers. With --write, it also mends the layout."""

import subprocess
import sys
from pathlib import Path

from cardlab.workbench.packages import node_modules

ROOT = Path(__file__).resolve().parents[1]

# The packages stay in the cache. This link lets TypeScript, and an editor, find them.
link = ROOT / "node_modules"
link.unlink(missing_ok=True)
link.symlink_to(node_modules(development=True), target_is_directory=True)

commands = [["biome", "check", "--error-on-warnings", *sys.argv[1:]], ["tsc"]]
statuses = [subprocess.call([link / ".bin" / tool, *words], cwd=ROOT) for tool, *words in commands]
sys.exit(any(statuses))
