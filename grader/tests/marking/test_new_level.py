"""Follows docs/kit-reference.md to the letter."""

import json
import re
import shlex
import zipfile

from cardlab.commands.main import main
from cardlab.files import write_whole


def test_a_level_without_cards_by_the_docs_alone(kit, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    page = (kit.root / "docs/kit-reference.md").read_text()
    files = re.findall(
        r"^`(\w+/[\w/]+\.\w+)`[^|]*?```\w+\n(.*?)```", page, re.MULTILINE | re.DOTALL
    )
    (commands,) = (block.splitlines() for block in re.findall(r"```sh\n(.*?)```", page, re.DOTALL))
    assert len(files) == 6

    assert main(["kit", "my-kit"]) == 0
    for name, text in files:
        write_whole(tmp_path / "my-kit" / name, text)
    for command in commands:
        assert main(shlex.split(command)[1:]) == 0, capsys.readouterr()
    assert json.loads((tmp_path / "grades/solutions/score.json").read_text())["score"] == 100

    assert main(["handout", "--kit", "my-kit", "--level", "weather", "--out", "weather.zip"]) == 0
    with zipfile.ZipFile("weather.zip") as handout:
        (stub,) = (handout.read(name) for name in handout.namelist() if name.endswith("convert.py"))
    assert b"TODO W1" in stub and b"9 / 5" not in stub

    write_whole(tmp_path / "convert.py", "def to_fahrenheit(c):\n    return c * 2 + 32\n")
    capsys.readouterr()
    assert main(["convert.py", "--kit", "my-kit", "--json"]) == 0
    level = json.loads(capsys.readouterr().out)["levels"]["weather"]
    assert (level["score"], level["passed"], level["fix_first"]) == (40, False, "any_temperature")

    probes, hidden, *_ = re.findall(r"```python\n(.*?)```", page.split("# Probes")[1], re.DOTALL)
    write_whole(tmp_path / "my-kit/levels/common/probes_weather.py", probes)
    write_whole(tmp_path / "my-kit/levels/weather/hidden/test_table.py", hidden)
    with (tmp_path / "my-kit/levels/weather/rubric.toml").open("a") as rubric:
        rubric.write("tests.table.points = 0\n")
    for work, outcome in (("my-kit/solutions", "passed"), ("convert.py", "failed")):
        assert main([work, "--kit", "my-kit", "--level", "weather", "--json"]) == 0
        tests = json.loads(capsys.readouterr().out)["levels"]["weather"]["tests"]
        assert tests[-1]["outcome"] == outcome
