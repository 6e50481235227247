"""Finds the manual's Python examples, and runs one among the files that it names."""

import io
import re
from contextlib import chdir, redirect_stdout
from textwrap import dedent


def examples_in(checkout):
    """Each with the name of its page."""
    for page in [checkout / "README.md", *sorted(checkout.glob("docs/**/*.md"))]:
        for code in re.findall(r"```py(?:thon)?\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
            yield page.name, dedent(code)


def run_example(code, folder):
    with chdir(folder), redirect_stdout(io.StringIO()) as printed:
        exec(code, {})
    return printed.getvalue()
