"""However the files are packed, they arrive the same."""

import os
import stat
import tarfile
import zipfile

import pytest
from intake.packing import (
    CARD,
    CLEAN,
    FLAT,
    KIT,
    TWIN,
    codes,
    message,
    reviewed,
    tarred,
    under,
    without,
    written,
    zipped,
)

from cardlab.intake import limits
from cardlab.intake.read import read_upload
from cardlab.stage.pick import stage


@pytest.fixture
def read(tmp_path):
    return lambda name, data: read_upload(written(tmp_path, {name: data}))


def assert_twin(upload, *notices):
    submission = stage(upload, KIT)
    assert submission.work == TWIN.work
    assert (submission.student_name, submission.student_id) == ("Sample Student", "sample001")
    assert codes(submission) == sorted(notices)
    return submission


def test_the_clean_twin_is_the_solution_and_needs_no_notice():
    assert {name: work.sources for name, work in TWIN.work.items()} == {
        name: assignment.solution for name, assignment in KIT.assignments.items()
    }
    assert not any(work.aliases or work.data for work in TWIN.work.values())
    assert TWIN.notices == ()


PACKED = {
    "hw.zip": zipped(CLEAN),
    "hw.ZIP": zipped(CLEAN, zipfile.ZIP_STORED),
    "hw.tgz": tarred(CLEAN),
    "hw.tar.gz": tarred(under(".", CLEAN), format=tarfile.GNU_FORMAT),
    "hw.tar": tarred(CLEAN, ""),
    "hw.tar.bz2": tarred(CLEAN, "bz2"),
    "hw.tar.xz": tarred(CLEAN, "xz"),
}


@pytest.mark.parametrize("name", PACKED)
def test_each_kind_of_archive(read, name):
    upload = read(name, PACKED[name])
    assert (upload.name, upload.files) == ("hw", CLEAN)
    assert assert_twin(upload).digest == TWIN.digest


@pytest.mark.parametrize(
    ("name", "really"),
    [("hw.tgz", "hw.zip"), ("hw.rar", "hw.zip"), ("hw.zip", "hw.tgz"), ("hw", "hw.tar")]
    + [("hw.py", "hw.zip"), ("hw.docx", "hw.zip"), ("hw.txt", "hw.zip")],
)
def test_a_wrong_extension(read, name, really):
    assert not reviewed(assert_twin(read(name, PACKED[really]), "archive-misnamed"))


def test_archives_inside_archives_and_folders(read, tmp_path):
    nested = zipped({"outer/hw.tgz": tarred({"hw.zip": zipped(under("hw", CLEAN))})})
    assert assert_twin(read("box/hw.zip", nested)).digest == TWIN.digest
    assert assert_twin(read_upload([tmp_path / "box"])).digest == TWIN.digest


def test_one_archive_for_each_assignment(tmp_path):
    parts = {
        f"{name}.zip": zipped({p: data for p, data in CLEAN.items() if p.startswith(name)})
        for name in KIT.assignments
    }
    assert_twin(read_upload(written(tmp_path, parts | {"readme.txt": CLEAN["readme.txt"]})))


def test_a_folder_is_named_even_as_a_dot(tmp_path, monkeypatch):
    written(tmp_path / "my hw.v2", CLEAN)
    monkeypatch.chdir(tmp_path / "my hw.v2")
    upload = read_upload([type(tmp_path)(".")])
    assert upload.name == "my hw.v2"
    assert assert_twin(upload).digest == TWIN.digest


def test_loose_files_in_any_order(tmp_path):
    paths = written(tmp_path / "hw", CLEAN)
    upload = read_upload(paths)
    assert (upload.name, upload.files) == ("hw", FLAT)
    assert read_upload(paths[::-1] + paths[:1]) == upload
    assert_twin(upload)


def test_loose_files_of_one_name_keep_their_folders(tmp_path):
    files = CLEAN | {"solitaire/util.py": b"a = 1\n", "acey_deucey/util.py": b"a = 2\n"}
    assert read_upload(written(tmp_path, files)).files == files


def test_backslashes_and_folder_entries_from_windows(read):
    files = {"hw\\": b""} | {f"hw/{path}".replace("/", "\\"): data for path, data in CLEAN.items()}
    assert read("hw.zip", zipped(files)).files == under("hw", CLEAN)


@pytest.mark.parametrize(
    "raw", ["Zoë é".encode("cp437"), "Zoë é".encode(), "Zoe\u0308 e\u0301".encode()]
)
def test_zip_names_without_the_utf8_flag(read, raw):
    placeholder = "@" * len(raw)
    data = zipped(under(placeholder, CLEAN)).replace(placeholder.encode(), raw)
    assert read("hw.zip", data).files == under("Zoë é", CLEAN)


@pytest.mark.parametrize("form", [tarfile.GNU_FORMAT, tarfile.PAX_FORMAT])
def test_long_names_and_extra_headers_in_a_tar(read, form):
    files = under("x" * 200 + "/Zoë", CLEAN)
    data = tarred(files, format=form, pax_headers={"SCHILY.xattr.note": "a=\0\n" * 5000})
    assert read("hw.tgz", data).files == files


def test_legacy_names_in_a_tar(read):
    data = tarred(under("Zoë", CLEAN), format=tarfile.GNU_FORMAT, encoding="cp1252")
    assert read("hw.tgz", data).files == under("Zoë", CLEAN)


LITTER = dict.fromkeys(
    [
        "__MACOSX/solitaire/card.py",
        "solitaire/._card.py",
        ".DS_Store",
        ".git/objects/card.py",
        ".history/solitaire/card.py",
        "solitaire/__pycache__/card.cpython-312.pyc",
        "solitaire/.ipynb_checkpoints/card.py",
        "solitaire/card.py~",
        "solitaire/card.py:Zone.Identifier",
        "solitaire/Thumbs.db",
        "solitaire/level_c.ipynb",
        "solitaire/any name/pyvenv.cfg",
        "solitaire/any name/Scripts/deck.py",
        "solitaire/any name/Lib/deck.py",
        "solitaire/venv/bin/activate_this.py",
        "snake/conda-meta/history",
        "snake/lib/python3.12/card.py",
    ],
    b"litter\n",
)


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_litter_in_an_archive(read, pack):
    upload = read("hw.zip" if pack is zipped else "hw.tgz", pack(LITTER | CLEAN))
    assert upload.files == CLEAN
    assert assert_twin(upload).digest == TWIN.digest


def test_litter_in_a_folder(tmp_path):
    written(tmp_path, LITTER | CLEAN)
    (tmp_path / "solitaire/any name/lib64").symlink_to("Lib")
    assert_twin(read_upload([tmp_path]))


def test_a_large_environment_is_neither_read_nor_counted(read):
    environment = {f"e/lib/p{n // 20}/card{n}.py": b"" for n in range(5_000)}
    environment |= {"e/pyvenv.cfg": b"", "e/lib/big.py": b"intact" * 10 * limits.MB}
    data = zipped(environment | CLEAN, zipfile.ZIP_STORED).replace(b"intact", b"broken", 1)
    assert read("hw.zip", data).files == CLEAN


def test_a_large_environment_in_a_tar(read):
    environment = {f"venv/lib/{'long/' * 30}{n}.py": b"a = 1\n" for n in range(3_000)}
    assert read("hw.tgz", tarred(environment | CLEAN)).files == CLEAN


@pytest.mark.parametrize("folder", ["project", "project/.venv"])
def test_work_saved_inside_an_environment_is_found(read, folder):
    files = FLAT | {"pyvenv.cfg": b"home = x\n", "bin/activate_this.py": b"a = 1\n"}
    assert_twin(read("hw.zip", zipped(under(folder, files))))


def test_documents_and_large_files_are_only_listed(read):
    extra = {"report.docx": zipped({"card.py": b"a"}), "demo.mov": b"x" * (limits.FILE_BYTES + 1)}
    upload = read("hw.zip", zipped(CLEAN | extra))
    assert (upload.files, upload.unread) == (CLEAN, ("demo.mov", "report.docx"))


def test_an_unreadable_archive_beside_the_work_is_flagged(read):
    submission = stage(read("hw.zip", zipped(CLEAN | {"more.zip": PACKED["hw.zip"][:900]})), KIT)
    assert (submission.work, reviewed(submission)) == (TWIN.work, ["archive-unreadable"])
    assert "more.zip is damaged" in message(submission, "archive-unreadable")


@pytest.mark.parametrize("start", ["..", "../../x/..", "/tmp", "C:", "..\\.."])
@pytest.mark.parametrize("pack", [zipped, tarred])
def test_paths_that_point_outside_stay_inside_and_nothing_is_written(read, tmp_path, start, pack):
    name = "in/hw.zip" if pack is zipped else "in/hw.tgz"
    upload = read(name, pack(under(start, CLEAN)))
    assert not {"", ".."} & {part for path in upload.files for part in path.split("/")}
    assert sorted(tmp_path.rglob("*")) == [tmp_path / "in", tmp_path / name]
    assert_twin(upload)


def test_a_path_stored_twice_does_not_depend_on_the_order(read):
    entries = [*CLEAN.items(), (CARD, b"short = 1\n"), (CARD, CLEAN[CARD])]
    upload = read("hw.zip", zipped(entries))
    assert upload == read("hw.zip", zipped(entries[::-1]))
    assert reviewed(assert_twin(upload, "several-copies")) == ["several-copies"]


def assert_card_was_skipped(upload):
    assert upload.files == without(CLEAN, CARD)
    assert reviewed(upload) == ["link-skipped"]
    assert CARD in message(upload, "link-skipped")


@pytest.mark.parametrize(
    "kind", [tarfile.SYMTYPE, tarfile.LNKTYPE, tarfile.FIFOTYPE, tarfile.CHRTYPE]
)
def test_links_and_devices_in_a_tar(read, kind):
    entry = tarfile.TarInfo(CARD)
    entry.type, entry.linkname = kind, "readme.txt"
    assert_card_was_skipped(read("hw.tgz", tarred(without(CLEAN, CARD) | {entry: b""})))


def test_a_link_in_a_zip(read):
    entry = zipfile.ZipInfo(CARD)
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    assert_card_was_skipped(read("hw.zip", zipped(without(CLEAN, CARD) | {entry: b"deck.py"})))


@pytest.mark.parametrize("kind", ["file link", "folder link", "pipe"])
def test_links_and_pipes_in_a_folder(tmp_path, kind):
    [secret] = written(tmp_path, {"private/card.py": b"secret = 1\n"})
    written(tmp_path / "hw", without(CLEAN, CARD))
    if kind == "pipe":
        os.mkfifo(tmp_path / "hw" / CARD)
    else:
        (tmp_path / "hw" / CARD).symlink_to(secret if kind == "file link" else secret.parent)
    assert_card_was_skipped(read_upload([tmp_path / "hw"]))


def test_a_link_that_the_instructor_names_is_followed(tmp_path):
    written(tmp_path / "real", CLEAN)
    (tmp_path / "latest").symlink_to("real")
    assert read_upload([tmp_path / "latest"]).files == CLEAN
