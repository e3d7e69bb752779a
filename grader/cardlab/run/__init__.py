"""Names that kits and scripts import from earlier releases. The code is in marking/."""
