"""HTML pages from templates, with every value kept as text."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from cardlab.report.words import number
from cardlab.runtime.explain import heading_and_rest
from cardlab.runtime.pictures import html_of
from cardlab.text import printable

if TYPE_CHECKING:
    from jinja2 import Environment

_PACKAGE = Path(__file__).resolve().parents[1]
_FOLDERS = sorted(_PACKAGE.glob("*/templates"))


def render(template_name: str, **values: object) -> str:
    """The page. In a template None shows as nothing, and an unknown name is an error."""
    # Once over the whole page reaches every value, whichever macro or filter it went through.
    return printable(_environment().get_template(template_name).render(values))


@cache
def _environment() -> "Environment":
    import jinja2  # here, so that grading without a page never waits for it

    from cardlab.report.template_cache import TemplateCache

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_FOLDERS),
        bytecode_cache=TemplateCache(Path(__file__)),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: "" if value is None else value,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    environment.filters["number"] = number
    environment.filters["html_of"] = html_of
    environment.filters["heading_and_rest"] = heading_and_rest
    return environment
