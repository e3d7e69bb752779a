"""The notices about code that only some versions of Python can run."""

from dataclasses import dataclass

from cardlab.notice import Notice
from cardlab.runtime.versions import Feature


@dataclass(frozen=True, kw_only=True)
class MissingFeature(Notice):
    """A notice that says which feature it is about, so that another Python can be looked for."""

    feature: Feature


def missing_feature(feature: Feature, python: str) -> MissingFeature:
    code, other = ("older-python", "an older") if feature.removed else ("newer-python", "a newer")
    message = (
        f"{feature.described()} The work was marked on Python {python}, so its mark may be too "
        f"low. The instructor can grade it again with --python and {other} interpreter."
    )
    return MissingFeature(code, message, review=True, feature=feature)


def other_python(feature: Feature, python: str) -> Notice:
    message = f"{feature.described()} So the work was marked on Python {python}."
    return Notice("other-python", message)
