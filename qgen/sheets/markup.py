"""Filling the HTML and XML templates. Whatever goes into them is escaped."""

from functools import cache

import jinja2

from qgen.sheets.sheet import FOLDER, wording


def fill(template: str, **values: object) -> bytes:
    return _environment().get_template(template).render(values, words=wording()).encode()


@cache
def _environment() -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(str(FOLDER)),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
