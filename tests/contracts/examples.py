"""Runs one of the docs' Python examples among the files that it names."""

import io
from contextlib import chdir, redirect_stdout


def run_example(code, release):
    with chdir(release), redirect_stdout(io.StringIO()) as printed:
        exec(code, {})
    return printed.getvalue()
