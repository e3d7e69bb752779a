"""Each flag in a few words, for the staff's pages. The notice's own message says the rest."""

_WORDS = {
    "adjustment-old": "adjusted before this attempt",
    "adjustment-unused": "adjustment not applied",
    "archive-misnamed": "archive has the wrong ending",
    "archive-unreadable": "an archive does not open",
    "attempt-order": "order of attempts unsure",
    "copy-ignored": "a spare copy was ignored",
    "draft": "only a draft",
    "earlier-attempt": "an earlier attempt counts",
    "extension-unread": "extension could not be read",
    "file-encoding": "not saved as UTF-8",
    "file-renamed": "a file was misnamed",
    "file-twice": "two files with one name",
    "import-renamed": "an import was misspelt",
    "late-replaced": "late work replaced work on time",
    "library-name": "a file has a library's name",
    "link-skipped": "a link was skipped",
    "mark-outdated": "marked with other deductions",
    "mark-taken-over": "a new marker took over",
    "marked-earlier": "new code since it was marked",
    "mended": "a slip was mended",
    "near-time-limit": "close to the time limit",
    "newer-python": "may need a newer Python",
    "no-group": "in no group on the platform",
    "no-time": "time unknown",
    "not-started": "may be the bare starter",
    "other-due-date": "the platform has a later due date",
    "other-name": "readme names someone else",
    "own-test-setup": "own tests could not start",
    "partial-attempt": "latest attempt lacks files",
    "provided-edited": "edited a provided file",
    "provided-missing": "left out a provided file",
    "readme-conflict": "readmes disagree",
    "readme-missing": "no readme",
    "reduced-isolation": "ran with less isolation",
    "shared-id": "same ID as another student",
    "similar-name": "a file may be misnamed",
    "time-stale": "time may be out of date",
    "unmarked": "not marked by hand yet",
    "wall-clock": "ran out of time",
    "would-crash": "would crash when run alone",
}


def flag_words(code: str) -> str:
    """A code that is not listed reads well enough as it is."""
    return _WORDS.get(code, code.replace("-", " "))
