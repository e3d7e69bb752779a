"""How much an upload may hold. docs/submissions.md states the same figures."""

from dataclasses import dataclass

from cardlab.errors import UnusableInput

MB = 1024 * 1024
FILE_BYTES = 2 * MB  # a larger file is not read
PYTHON_BYTES = 4 * MB  # in all
ARCHIVE_DEPTH = 5
FOLDER_DEPTH = 100
TAR_RATIO = 10  # source code and libraries shrink by less


class OverLimit(UnusableInput):
    """Ends the reading of the whole upload, where other faults cost only one inner archive."""

    def __init__(self, excess: str) -> None:
        super().__init__(
            f"The submission holds {excess}; hand in a zip of the assignment's files alone, "
            "or use `grade class` if this is a whole class."
        )


@dataclass
class Allowance:
    limit: int
    unit: str
    scale: int = 1
    used: int = 0

    def spend(self, amount: int) -> None:
        self.used += amount
        if self.used > self.limit * self.scale:
            raise OverLimit(f"more than {self.limit:,} {self.unit}")


class Budget:
    """One upload's allowances, which all the archives inside it share."""

    def __init__(self) -> None:
        self.files = Allowance(2_000, "files")
        self.content = Allowance(50, "MB of files", MB)
        self.inner_archives = Allowance(200, "MB of archives inside archives", MB)
        # Litter counts only towards these limits, since skipping it means listing or unpacking it.
        self.entries = Allowance(100_000, "entries")
        self.folders = Allowance(30_000, "folders")
        self.index = Allowance(20, "MB of file names", MB)
        self.tar_headers = Allowance(2, "MB of overlong tar headers", MB)
        self.tar_excess = Allowance(100, "MB of highly compressed data", MB)

    def earn(self, archive_bytes: int) -> None:
        """An archive on disk may unpack to an ordinary multiple of its size."""
        self.tar_excess.used -= TAR_RATIO * archive_bytes
