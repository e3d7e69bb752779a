"""Names that kits and scripts import from release 0.1. The code is in marking/ and sandbox/."""
