import json
import typing
from pathlib import Path

import jsonschema
import pytest
from sample_scores import mixed_score

from cardlab.report.save import to_json
from cardlab.score import model

SCHEMA = json.loads(Path(model.__file__).with_name("score.schema.json").read_bytes())


def test_real_scores_fit(grade_files, solution_files, starter_files):
    broken = {"solitaire/card.py": b"class Card(:\n", "solitaire/deck.py": b"1 / 0\n"}
    for files in (solution_files, starter_files, broken):
        jsonschema.validate(json.loads(to_json(grade_files(files, "C", "acey"))), SCHEMA)


def test_fields_may_be_added_but_not_changed():
    score = mixed_score() | {"late": True}
    score["levels"]["B"]["tests"][0]["seconds"] = 1
    jsonschema.validate(score, SCHEMA)
    score["levels"]["B"]["tests"][0]["outcome"] = "skipped"
    with pytest.raises(jsonschema.ValidationError, match="skipped"):
        jsonschema.validate(score, SCHEMA)


def test_the_schema_and_the_model_have_the_same_fields():
    def objects(node):
        if isinstance(node, dict):
            if "properties" in node:
                yield frozenset(node["properties"]), frozenset(node["required"])
            for child in node.values():
                yield from objects(child)

    classes = [v for k, v in vars(model).items() if typing.is_typeddict(v) and k[0] != "_"]
    assert set(objects(SCHEMA)) == {
        (frozenset(each.__annotations__), each.__required_keys__) for each in classes
    }
