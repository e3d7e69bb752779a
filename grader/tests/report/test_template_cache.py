"""A page is the same whatever has become of the cache of compiled templates."""

import jinja2
import pytest

from cardlab.report import template_cache


@pytest.fixture
def render(tmp_path, monkeypatch):
    monkeypatch.setattr(template_cache, "user_cache_path", lambda *_, **__: tmp_path / "cache")

    def render(template, autoescape=True):
        (tmp_path / "options.py").write_text(f"autoescape = {autoescape}")
        environment = jinja2.Environment(
            loader=jinja2.DictLoader({"page": template}),
            bytecode_cache=template_cache.TemplateCache(tmp_path / "options.py"),
            autoescape=autoescape,
        )
        return environment.get_template("page").render(text="<")

    return render


def test_a_template_is_compiled_once(render, monkeypatch):
    render("{{ text }}")
    monkeypatch.setattr(jinja2.Environment, "compile", None)
    assert render("{{ text }}") == "&lt;"


def test_a_new_template_or_option_takes_effect(render):
    assert render("{{ text }}", autoescape=False) == "<"
    assert render("{{ text }}") == "&lt;"
    assert render("{{ text }}!") == "&lt;!"


@pytest.mark.parametrize("length", [0, 20, 100])
def test_a_damaged_entry_is_ignored(render, tmp_path, length):
    render("{{ text }}")
    (entry,) = tmp_path.glob("cache/*/*")
    entry.write_bytes(entry.read_bytes()[:length])
    assert render("{{ text }}") == "&lt;"


def test_a_cache_that_cannot_be_written_is_done_without(render, tmp_path):
    (tmp_path / "cache").write_text("a file, where the folder should be")
    assert render("{{ text }}") == "&lt;"
