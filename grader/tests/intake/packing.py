"""Submissions built in memory, and the clean twin that they are compared with."""

import io
import tarfile
import warnings
import zipfile

from cardlab.intake.model import Upload
from cardlab.kit.load import content_files, load_kit
from cardlab.stage.pick import stage

KIT = load_kit()
README = b"Name: Sample Student\nID: sample001\n"
CLEAN = {"readme.txt": README} | {
    f"{name}/{file}": text.encode()
    for name, assignment in KIT.assignments.items()
    for file, text in {**assignment.solution, **assignment.provided}.items()
}
STARTER = {
    path.relative_to(KIT.root / "starter").as_posix(): path.read_bytes()
    for path in content_files(KIT.root / "starter")
}
FLAT = {path.rpartition("/")[2]: data for path, data in CLEAN.items()}
CARD, DECK = "solitaire/card.py", "solitaire/deck.py"


def staged(files):
    return stage(Upload("hw", files), KIT)


TWIN = staged(CLEAN)


def codes(result):
    return sorted({notice.code for notice in result.notices})


def reviewed(result):
    return sorted({notice.code for notice in result.notices if notice.review})


def message(result, code):
    return " ".join(notice.message for notice in result.notices if notice.code == code)


def under(folder, files):
    return {f"{folder}/{path}": data for path, data in files.items()}


def without(files, *endings):
    return {path: data for path, data in files.items() if not path.endswith(endings)}


def marked(files, mark):
    """Another attempt: every file that students write differs by a comment."""
    kept = ("suit.py", "rank.py", ".txt")
    return {
        path: data if path.endswith(kept) else data + f"# {mark}\n".encode()
        for path, data in files.items()
    }


def _pairs(files):
    return files.items() if isinstance(files, dict) else files


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # some tests repeat a name on purpose
        for path, data in _pairs(files):
            archive.writestr(path, data)
    return buffer.getvalue()


def tarred(files, compression="gz", **options):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=f"w:{compression}", **options) as archive:
        for path, data in _pairs(files):
            entry = path if isinstance(path, tarfile.TarInfo) else tarfile.TarInfo(path)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()


def written(folder, files):
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)
    return [folder / path for path in files]
