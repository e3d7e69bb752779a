"""Earlier releases judged from one error and its line whether code needs a newer Python."""

import re

from cardlab.marking.newer_python import missing_feature
from cardlab.notice import Notice
from cardlab.runtime.explain import Place
from cardlab.runtime.trouble import Trouble
from cardlab.runtime.versions import feature_behind, features_in


def newer_python(trouble: Trouble, place: Place, python: str) -> Notice | None:
    major, minor = map(int, re.findall(r"\d+", python)[:2])
    features = [feature_behind(trouble, place)]
    if "SyntaxError" in trouble.bases:
        features += features_in({place.file: place.text})
    for feature in features:
        if feature and not feature.removed and feature.is_missing_from((major, minor)):
            return missing_feature(feature._replace(line=place.line), python)
    return None
