"""What cannot be graded is refused in one sentence that says why and what to do."""

import gzip
import os
import struct
import tarfile
import tracemalloc
import zipfile

import pytest
from intake.packing import CARD, CLEAN, KIT, tarred, under, written, zipped

from cardlab.errors import UnusableInput
from cardlab.intake.limits import MB
from cardlab.intake.read import read_upload
from cardlab.stage.pick import stage

ZIP, TGZ, TAR = zipped(CLEAN), tarred(CLEAN), tarred(CLEAN, "")
RAR, SEVEN_ZIP = b"Rar!\x1a\x07\x01\x00" + b"x" * 40, b"7z\xbc\xaf\x27\x1c" + b"x" * 40


def refusal(paths):
    with pytest.raises(UnusableInput) as caught:
        stage(read_upload(paths), KIT)
    sentence = str(caught.value)
    assert sentence.endswith(".")
    assert "; " in sentence
    assert "\n" not in sentence
    return sentence


def with_index_field(data, offset, layout, value):
    """A zip of one file, with one field of its index entry changed."""
    changed = bytearray(data)
    struct.pack_into(layout, changed, data.rindex(b"PK\x01\x02") + offset, value)
    return bytes(changed)


ONE = zipped({CARD: CLEAN[CARD]})
CASES = {
    "no bytes": ("hw.zip", b"", "hw.zip is empty"),
    "empty zip": ("hw.zip", zipped({}), "hw.zip is empty"),
    "empty tgz": ("hw.tgz", tarred({}), "hw.tgz is empty"),
    "empty tar": ("hw.tar", tarred({}, ""), "hw.tar is empty"),
    "litter only": ("hw.zip", zipped({"__MACOSX/card.py": b"a"}), "hw.zip is empty"),
    "cut zip": ("hw.zip", ZIP[: len(ZIP) // 2], "cut short"),
    "cut after an inner zip": (
        "hw.zip",
        zipped({"old.zip": ONE} | CLEAN, zipfile.ZIP_STORED)[:9000],
        "cut short",
    ),
    "cut tgz": ("hw.tgz", TGZ[: len(TGZ) // 2], "cut short"),
    "tgz without its checksum": ("hw.tgz", TGZ[:-6], "cut short"),
    "tar cut inside a file": ("hw.tar", TAR[:1700], "cut short"),
    "tar cut between files": ("hw.tar", TAR[:1024], "cut short"),
    "changed byte": ("hw.zip", with_index_field(ONE, 16, "<I", 0), "damaged"),
    "web page": ("hw.zip", b"<html>Sign in</html>", "not an archive"),
    "password": ("hw.zip", with_index_field(ONE, 8, "<H", 1), "password-protected"),
    "bzip2 zip": ("hw.zip", zipped(CLEAN, zipfile.ZIP_BZIP2), "unusual method; make a zip"),
    "rar": ("hw.rar", RAR, "RAR archive, which cannot be read; make a zip (right-click"),
    "7z": ("hw.7z", SEVEN_ZIP, "7z archive, which cannot be read; make a zip (right-click"),
    "rar named zip": ("hw.zip", RAR, "hw.zip is a RAR archive"),
    "rar in a zip": ("hw.zip", zipped({"a.rar": RAR, "readme.txt": b"a"}), "a.rar is a RAR"),
    "other files": (
        "hw.zip",
        zipped({"Card.java": b"a", "hw.ipynb": b"{}"}),
        "(found: Card.java, hw.ipynb); hand in any of card.py, deck.py,",
    ),
    "provided only": ("suit.py", CLEAN["solitaire/suit.py"], "(found: suit.py)"),
    "word file": ("hw.docx", zipped({"word/document.xml": b"a"}), "(found: hw.docx)"),
    "many files": ("hw.zip", zipped({f"{n}.txt": b"a" for n in range(50)}), "and 42 more)"),
}


@pytest.mark.parametrize("case", CASES)
def test_the_sentence_names_the_cause(tmp_path, case):
    name, data, expected = CASES[case]
    assert expected in refusal(written(tmp_path, {name: data}))


def test_paths_that_hold_nothing(tmp_path):
    assert "No file was given" in refusal([])
    assert "hw.zip does not exist" in refusal([tmp_path / "hw.zip"])
    assert "is empty" in refusal([tmp_path])
    os.mkfifo(tmp_path / "pipe")
    assert "pipe is not a file or a folder" in refusal([tmp_path / "pipe"])
    assert "only links" in refusal([tmp_path])


def nested(depth):
    return zipped({"hw.zip": nested(depth - 1)} if depth > 1 else CLEAN)


def header(name, size, kind=tarfile.REGTYPE):
    entry = tarfile.TarInfo(name)
    entry.size, entry.type = size, kind
    return entry.tobuf(tarfile.GNU_FORMAT)


def tar_of_zeros(name, kind=tarfile.REGTYPE):
    return gzip.compress(header(name, 1024 * MB, kind)) + gzip.compress(bytes(MB)) * 1025


def zip_with_index_of(count):
    one = zipped({".git/a": b""})
    start, end = one.rindex(b"PK\x01\x02"), one.rindex(b"PK\x05\x06")
    tail = bytearray(one[end:])
    struct.pack_into("<I", tail, 12, (end - start) * count)
    return one[:start] + one[start:end] * count + tail


BOMBS = {
    "huge module": (lambda: with_index_field(ONE, 24, "<I", 4000 * MB), "file of more than 2 MB"),
    "size understated": (
        lambda: with_index_field(zipped({CARD: b"#" * 40 * MB}), 24, "<I", 100),
        "damaged",
    ),
    "many megabytes": (lambda: zipped({f"{n}.txt": b"a" * 2 * MB for n in range(26)}), "50 MB"),
    "much code": (lambda: zipped({f"{n}.py.txt": b"a\n" * MB for n in "abc"}), "4 MB of Python"),
    "many files": (lambda: zipped({f"{n}.txt": b"" for n in range(2001)}), "2,000 files"),
    "huge index": (lambda: zip_with_index_of(500_000), "MB of file names"),
    "many folders": (
        lambda: zipped({f".git/{n}/{'a/' * 90}x": b"" for n in range(400)}),
        "30,000 folders",
    ),
    "deep folders": (lambda: zipped(under("a/" * 100, CLEAN)), "more than 100 deep"),
    "deep archives": (lambda: nested(6), "archives more than 5 deep"),
    "huge inner archive": (
        lambda: with_index_field(zipped({"a.zip": ZIP}), 24, "<I", 201 * MB),
        "200 MB of archives",
    ),
    "zeros in a tar": (lambda: tar_of_zeros("card.py"), "highly compressed"),
    "zeros as litter": (lambda: tar_of_zeros(".git/pack"), "highly compressed"),
    "endless name": (lambda: tar_of_zeros("a", tarfile.GNUTYPE_LONGNAME), "overlong tar headers"),
    "many long names": (
        lambda: tarred({f".git/{n}" + "a" * 50_000: b"" for n in range(50)}),
        "overlong",
    ),
    "a name of digits": (lambda: tarred({".git/" + "1" * 5000: b""} | CLEAN), "damaged"),
    "overlapping records": (
        lambda: header("a", 512, tarfile.XHDTYPE) + b"2 " * 255 + b"=\n" + TAR,
        "damaged",
    ),
    "endless headers": (lambda: gzip.compress(header(".git/a", 0) * 1000) * 1000, "compressed"),
    "endless litter": (lambda: zip_with_index_of(100_001), "100,000 entries"),
}


@pytest.mark.parametrize("case", BOMBS)
def test_past_a_limit(tmp_path, case):
    build, expected = BOMBS[case]
    assert expected in refusal(written(tmp_path, {"hw.zip": build()}))


@pytest.mark.parametrize("case", ["size understated", "huge index", "endless name"])
def test_a_bomb_is_not_loaded_to_be_refused(tmp_path, case):
    paths = written(tmp_path, {"hw.zip": BOMBS[case][0]()})
    tracemalloc.start()
    try:
        refusal(paths)
        assert tracemalloc.get_traced_memory()[1] < 5 * MB
    finally:
        tracemalloc.stop()


def test_the_deepest_allowed(tmp_path):
    for data in (nested(5), zipped(under("/".join("a" * 98), CLEAN))):
        assert len(read_upload(written(tmp_path, {"hw.zip": data})).files) == len(CLEAN)


def test_inner_archives_share_the_limits(tmp_path):
    inner = zipped({f"{n}.txt": b"" for n in range(800)})
    data = zipped({f"{n}.zip": inner for n in range(3)})
    assert "2,000 files" in refusal(written(tmp_path, {"hw.zip": data}))
