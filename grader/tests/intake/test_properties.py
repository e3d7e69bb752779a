"""What holds for any layout, and for any bytes."""

import tempfile
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from hypothesis import given, settings
from hypothesis import strategies as st
from intake.packing import (
    CLEAN,
    FLAT,
    KIT,
    TWIN,
    marked,
    reviewed,
    staged,
    tarred,
    under,
    without,
    written,
    zipped,
)

from cardlab.errors import UnusableInput
from cardlab.intake.read import read_upload
from cardlab.stage.pick import stage

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=40)
folders = st.from_regex(r"[A-Za-zé漢0-9][A-Za-zé漢0-9 _()'-]{0,8}", fullmatch=True)
wrappers = st.lists(folders, min_size=1, max_size=4).map("/".join)
packers = st.lists(
    st.sampled_from([(zipped, "hw.zip"), (tarred, "hw.tgz")]), min_size=1, max_size=3
)
spellings = st.sampled_from([str, str.upper, lambda stem: stem.title().replace("_", "")])
endings = st.sampled_from([".py", ".PY", " (1).py", "-2.py", ".py.txt"])
encodings = st.sampled_from(["utf-8", "utf-8-sig", "utf-16"])
litter = st.sampled_from(["__MACOSX/", ".git/", "__pycache__/", "._", "venv/lib/"])


def through_disk(files):
    with tempfile.TemporaryDirectory() as folder:
        return stage(read_upload(written(Path(folder), files)), KIT)


def packed(files, layers):
    for pack, name in layers:
        files = {name: pack(files)}
    return files


@seeded
@given(st.data(), st.sampled_from([CLEAN, FLAT]), wrappers, packers, litter)
def test_any_ordinary_packaging_gives_the_clean_work(data, layout, wrapper, layers, junk):
    files = {f"{junk}card.py": b"junk"}
    for path, content in data.draw(st.permutations(list(layout.items()))):
        folder, slash, name = path.rpartition("/")
        if name.endswith(".py"):
            name = data.draw(spellings)(name[:-3]) + data.draw(endings)
        text = content.decode().replace("\n", data.draw(st.sampled_from(["\n", "\r\n"])))
        files[folder + slash + name] = text.encode(data.draw(encodings))
    submission = through_disk(packed(under(wrapper, files), layers))
    assert (submission.work, submission.student_id) == (TWIN.work, "sample001")
    assert reviewed(submission) == []


@seeded
@given(st.permutations(list(CLEAN.items())), wrappers, packers)
def test_the_digest_ignores_order_wrappers_and_packing(entries, wrapper, layers):
    assert through_disk(packed(under(wrapper, dict(entries)), layers)).digest == TWIN.digest


@seeded
@given(
    st.lists(folders, min_size=2, max_size=3, unique=True),
    st.lists(
        st.sets(st.sampled_from(sorted(set(FLAT) - {"readme.txt", "deck.py"}))),
        min_size=3,
        max_size=3,
    ),
    st.randoms(use_true_random=False),
)
def test_attempts_are_never_mixed_and_order_does_not_matter(names, absent, random):
    attempts = [
        marked(without(CLEAN, *(f"/{file}" for file in lacking)), name)
        for name, lacking in zip(names, absent, strict=False)
    ]
    entries = [
        entry
        for name, files in zip(names, attempts, strict=True)
        for entry in under(name, files).items()
    ]
    submission = staged(dict(entries))
    assert submission.work["solitaire"] in [staged(files).work["solitaire"] for files in attempts]
    assert "several-attempts" in reviewed(submission)
    random.shuffle(entries)
    assert staged(dict(entries)) == submission


@settings(seeded, max_examples=120)
@given(st.sampled_from([zipped(CLEAN), tarred(CLEAN)]), st.floats(0, 1), st.integers(0, 255))
def test_a_cut_archive_is_refused_and_a_damaged_one_gives_no_wrong_text(archive, where, byte):
    at = int(where * (len(archive) - 1))
    with suppress(UnusableInput):
        through_disk({"hw.zip": archive[:at]})
        raise AssertionError("a cut archive was graded")
    with suppress(UnusableInput):
        damaged = through_disk({"hw.zip": archive[:at] + bytes([byte]) + archive[at + 1 :]})
        for name, work in damaged.work.items():
            assert work.sources.items() <= TWIN.work[name].sources.items()


odd_names = st.lists(
    st.sampled_from([*"/\\.: aA\n*é", "..", ".py", "con", "readme", "import "]), min_size=1
).map("".join)


@settings(seeded, max_examples=80)
@given(st.dictionaries(odd_names, st.binary(max_size=30) | odd_names.map(str.encode), max_size=6))
def test_any_names_give_paths_that_can_be_written(extra):
    submission = through_disk({"hw.zip": zipped(FLAT | extra)})
    work = submission.work["solitaire"]
    assert TWIN.work["solitaire"].sources.items() <= work.sources.items()
    paths = [*work.sources, *work.data]
    assert len({path.casefold() for path in paths}) == len(paths)
    for path in paths:
        assert list(PureWindowsPath(path).parts) == path.split("/")
        assert not {"..", "con"} & set(path.split("/"))
        assert not set(path) & set(":*\n")
    with tempfile.TemporaryDirectory() as folder:
        written(Path(folder), dict.fromkeys(paths, b""))
