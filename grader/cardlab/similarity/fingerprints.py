"""copydetect's fingerprints of a file, which ignore names, strings, comments and layout."""

import io
import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from copydetect import CodeFingerprint
from numpy.typing import NDArray
from pygments.lexers.python import PythonLexer
from pygments.token import String, is_token_subtype

Hashes = NDArray[np.int64]

# A fingerprint stands for this many characters, once each name has been cut to one letter.
LENGTH = 12


@dataclass(frozen=True)
class Fingerprints:
    hashes: Hashes  # for each character, the hash of the stretch that starts there, or 0
    lines: NDArray[np.int32]  # the line that each character is on, counted from 1

    def lines_with(self, wanted: Hashes) -> set[int]:
        """The lines that lie mostly inside the wanted stretches."""
        if not self.hashes.size:
            return set()
        inside = np.convolve(np.isin(self.hashes, wanted), np.ones(LENGTH)) > 0
        mostly = np.bincount(self.lines, inside) > np.bincount(self.lines) / 2
        return set(np.flatnonzero(mostly).tolist())


def fingerprints(text: str) -> Fingerprints:
    # The lexer takes very long over many lines that hold only spaces.
    text = "\n".join(line.rstrip() for line in text.split("\n"))
    # copydetect drops comments, but a new docstring would mislead it, so strings go beforehand.
    # It drops blank lines at the top without counting them, so a line of our own goes first.
    code = "#\n" + "".join(
        " " + "\n" * word.count("\n") if is_token_subtype(kind, String) else word
        for _, kind, word in PythonLexer().get_tokens_unprocessed(text)
    )
    # A window of 1 keeps every fingerprint, so the result is the same in every run.
    found = CodeFingerprint("code.py", LENGTH, win_size=1, fp=io.StringIO(code))
    hashes = np.zeros(max(len(found.filtered_code) - LENGTH + 1, 0), np.int64)
    for value, places in found.hash_idx.items():
        for place in places:
            hashes[place] = value
    # A stretch that runs on into the next function would change when the functions are reordered.
    for start in (match.start() for match in re.finditer("def[F_]|classO", found.filtered_code)):
        hashes[max(start - LENGTH + 1, 0) : start] = 0
    kept = np.arange(len(found.filtered_code))
    # The count of dropped characters only ever grows, but copydetect resets it at a class's name.
    dropped = np.maximum.accumulate(found.offsets[:, 1])
    in_code = kept + dropped[np.searchsorted(found.offsets[:, 0], kept)]
    line_ends = [match.start() for match in re.finditer("\n", code)]
    return Fingerprints(hashes, np.searchsorted(line_ends, in_code).astype(np.int32))


def all_hashes(files: Iterable[Fingerprints]) -> Hashes:
    return np.setdiff1d(np.concatenate([[0], *(file.hashes for file in files)]), [0])
