"""The results folder. It is written so that a run can carry on after any interruption."""

import hashlib
import json
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from cardlab import __version__
from cardlab.errors import UnusableInput
from cardlab.files import disk_is_full, remove_partials, try_lock, write_whole
from cardlab.score.model import Score
from cardlab.settings import STATE as STATE
from cardlab.text import printable

ID_LENGTH = 12
_VERSION = 2  # of the formats in STATE
_REPORTS = ("score.json", "feedback.html")
_REASON = "not-graded.txt"


class LastScore(NamedTuple):
    """A student's last score, of which an assignment that has not changed can keep its part."""

    score: Score
    work_digests: Mapping[str, str]  # by assignment


class Store(ExitStack):
    """The results folder. Enter the Store before writing, which locks other runs out.

    A student's key names their latest attempt, and "key/digest" names an earlier one.
    """

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder
        self._students, self._state = folder / "students", folder / STATE

    def __enter__(self) -> "Store":
        is_ours = self._state.is_dir()
        for name in ("grades.csv", "index.html", "students"):
            if not is_ours and (self.folder / name).exists():
                raise UnusableInput(
                    f"{self.folder / name} would be overwritten, and `grade class` did not make "
                    "it; give --out another folder."
                )
        self._state.mkdir(parents=True, exist_ok=True)
        if not try_lock(self.enter_context((self._state / "lock").open("a"))):
            self.close()
            raise UnusableInput(f"Another run is writing to {self.folder}; wait for it to end.")
        remove_partials(self.folder, skip="files")  # Those hold the students' own files.
        return self

    def keys(self) -> list[str]:
        return sorted(path.name for path in self._students.glob("*") if path.is_dir())

    def earlier_attempts(self, key: str) -> list[str]:
        """The digests of a student's earlier attempts."""
        return sorted(
            path.stem
            for path in (self._state / "scores" / key).glob("*.json")
            if self.files(f"{key}/{path.stem}").is_dir()
        )

    def was_deleted(self, key: str) -> bool:
        """Whether the instructor has deleted this earlier attempt, to rule it out."""
        return self._score_file(key).exists() and not self.files(key).is_dir()

    def place(self, key: str) -> Path:
        return self.folder / ("earlier" if "/" in key else "students") / key

    def files(self, key: str) -> Path:
        return self.place(key) / "files"

    def recall(self, name: str) -> Any:
        """What was last remembered under `name`; empty if that is gone."""
        with suppress(FileNotFoundError, NotADirectoryError, ValueError):
            return json.loads((self._state / f"{name}.json").read_bytes())
        return {}

    def remember(self, name: str, value: object) -> None:
        write_whole(self._state / f"{name}.json", json.dumps(value, default=str))

    def recall_versioned(self, name: str) -> Any:
        """Like `recall`, but refuses a damaged file, whose facts cannot be worked out again."""
        saved, path = self.recall(name), self._state / f"{name}.json"
        if not saved and path.is_file() and path.read_bytes().strip() != b"{}":
            raise UnusableInput(
                f"{path} is damaged; restore it from a backup. If you delete it instead, check "
                "the marks, since what earlier runs recorded there is lost."
            )
        if saved.get("version", 0) > _VERSION:
            raise UnusableInput(f"A later cardlab wrote {self.folder}; upgrade to open it.")
        return saved["value"] if "version" in saved else saved  # Version 0.1 gave none.

    def remember_versioned(self, name: str, value: object) -> None:
        self.remember(name, {"version": _VERSION, "value": value})

    @contextmanager
    def remembering(self, settings: object, name: str = "settings") -> Iterator[None]:
        """Save `settings` now, in case of an interruption. Undo that if they prove unusable."""
        before = self.recall_versioned(name)
        self.remember_versioned(name, settings or before)
        try:
            yield
        except UnusableInput:
            self.remember_versioned(name, before)
            raise

    def score(self, key: str, cache_key: str) -> Score | None:
        """The stored score, if it has this `cache_key`: a digest of all that it depends on."""
        stored = self._stored(key)
        is_current = stored.get("cache_key") == cache_key and self.files(key).is_dir()
        return stored["score"] if is_current else None

    def any_score(self, key: str) -> Score | None:
        """The stored score, even if it is out of date."""
        return self._stored(key).get("score") if self.files(key).is_dir() else None

    def last_score(self, key: str, settings: str) -> LastScore | None:
        """The stored score with its digests, if it was given under these settings."""
        stored = self._stored(key)
        if stored.get("settings") == settings and stored.get("work") and self.files(key).is_dir():
            return LastScore(stored["score"], stored["work"])
        return None

    def last_graded(self, key: str) -> str:
        """The id of the attempt that is in the student's own folder; empty if there is none."""
        score = self.any_score(key)
        return attempt_id(score) if score else ""

    def keep(
        self,
        key: str,
        cache_key: str,
        score: Score,
        files: Mapping[str, bytes],
        settings: str = "",
        work_digests: Mapping[str, str] | None = None,
    ) -> None:
        """Store a score with the files that were graded. `settings` is a digest of the settings.

        The old score is deleted first and the new one written last, so that an interruption never
        leaves a score beside another attempt's files.
        """
        incoming = self._state / "incoming"
        shutil.rmtree(incoming, ignore_errors=True)
        incoming.mkdir()
        for path, data in files.items():
            try:
                (incoming / path).parent.mkdir(parents=True, exist_ok=True)
                (incoming / path).write_bytes(data)
            except (OSError, ValueError) as error:  # a name that this system refuses is left out
                if disk_is_full(error):
                    raise
        self.delete(key)
        incoming.rename(self.files(key))
        self.keep_score(key, cache_key, score, settings, work_digests)

    def keep_score(
        self,
        key: str,
        cache_key: str,
        score: Score,
        settings: str = "",
        work_digests: Mapping[str, str] | None = None,
    ) -> None:
        stored = {"version": _VERSION, "cache_key": cache_key, "settings": settings, "score": score}
        self.remember(f"scores/{key}", stored | {"work": work_digests})

    def set_aside(self, key: str, unless: str) -> None:
        """Copy the latest attempt to the earlier ones, unless it has this digest."""
        if (score := self.any_score(key)) and attempt_id(score) != unless:
            earlier = f"{key}/{attempt_id(score)}"
            shutil.copytree(self.place(key), self.place(earlier), dirs_exist_ok=True)
            self.keep_score(earlier, self._stored(key).get("settings", ""), score)

    def delete(self, key: str) -> None:
        """Delete an attempt's score, reports and files."""
        self._score_file(key).unlink(missing_ok=True)
        self._clear_reports(key)
        outgoing = self._state / "outgoing"
        shutil.rmtree(outgoing, ignore_errors=True)
        with suppress(FileNotFoundError):
            self.files(key).rename(outgoing)
        shutil.rmtree(outgoing, ignore_errors=True)

    def publish(self, key: str, content: object, save: Callable[[Path], None]) -> None:
        """Call `save` on the student's folder, unless the reports there already show `content`."""
        folder = self.place(key)

        def stamp() -> str:
            paths = (folder / name for name in _REPORTS)
            return digest(content, *(path.exists() and path.read_bytes() for path in paths))

        if self.recall(f"reports/{key}") != stamp():
            self._clear_reports(key)
            save(folder)
            self.remember(f"reports/{key}", stamp())

    def refresh(self, page: str, content: object, make: Callable[[], str]) -> None:
        """Write a page for the staff, unless its last line says that it already shows `content`."""
        path, stamp = self.folder / page, f"<!-- {digest(__version__, content)} -->\n"
        if not path.exists() or not path.read_bytes().endswith(stamp.encode()):
            write_whole(path, make() + stamp)

    def cached(self, page: str, content: object, make: Callable[[], str]) -> bytes:
        """A page with no place of its own in the folder. It is made anew if `content` is new."""
        self.refresh(f"{STATE}/pages/{page}", content, make)
        return (self._state / "pages" / page).read_bytes().rpartition(b"<!--")[0]

    def published(self, key: str) -> Score:
        """The score as the student's reports show it."""
        score: Score = json.loads((self.place(key) / "score.json").read_bytes())
        return score

    def withdraw(self, key: str, reason: str) -> None:
        """Take away reports that are no longer true, and say why."""
        self._clear_reports(key)
        write_whole(self.place(key) / _REASON, printable(reason) + "\n")

    def _score_file(self, key: str) -> Path:
        return self._state / "scores" / f"{key}.json"

    def _stored(self, key: str) -> Any:
        stored = self.recall(f"scores/{key}")
        old_names = {"basis": "cache_key", "terms": "settings"}  # before version 2
        return {old_names.get(name, name): value for name, value in stored.items()}

    def _clear_reports(self, key: str) -> None:
        self.place(key).mkdir(parents=True, exist_ok=True)
        for name in (*_REPORTS, _REASON):
            (self.place(key) / name).unlink(missing_ok=True)


def attempt_id(score: Score) -> str:
    """The part of a submission's digest that the foot of its report quotes."""
    return score["submission"]["digest"][:ID_LENGTH]


def digest(*values: object) -> str:
    whole = hashlib.sha256()
    for value in values:
        whole.update(value if isinstance(value, bytes) else ascii(value).encode())
    return whole.hexdigest()
