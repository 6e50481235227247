"""Each package's `__all__`, and the Python that the docs show."""

import inspect
import re
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

import rules
from tests.contracts.examples import run_example
from tests.contracts.frozen import save
from tests.contracts.surface import describe

_CHECKOUT = Path(rules.__file__).resolve().parents[1]
_PACKAGES = ("rules", "models", "vision", "calibration", "device")
# In no `__all__`, but `Game` cannot be made without it.
_NEEDED = ("device.data_folder:DataFolder",)


def record(release):
    exports = dict(_exports())
    save(release / "exports.json", exports)

    files = [_CHECKOUT / "README.md", *sorted(_CHECKOUT.glob("docs/*.md"))]
    pages = {file.name: file.read_text("utf-8") for file in files}
    named = re.findall(rf"`((?:{'|'.join(_PACKAGES)})(?:\.(?!py`)\w+)+)`", "".join(pages.values()))
    modules = sorted({name for name in named if inspect.ismodule(resolve_name(name))})
    examples = [
        {"page": page, "code": code, "prints": run_example(code, release)}
        for page, text in pages.items()
        for code in re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    ]
    save(release / "docs.json", {"modules": modules, "examples": examples})

    paths = [f"{package}:{name}" for package, names in exports.items() for name in names]
    paths += sorted({":".join(name.rsplit(".", 1)) for name in named if name not in modules})
    things = {path: resolve_name(path) for path in (*paths, *_NEEDED)}
    public = {thing: path for path, thing in things.items() if inspect.isclass(thing)}
    save(release / "python.json", {path: describe(each, public) for path, each in things.items()})


def _exports():
    for top in _PACKAGES:
        for file in sorted((_CHECKOUT / top).rglob("__init__.py")):
            if "__all__" in file.read_text("utf-8"):
                package = ".".join(file.parent.relative_to(_CHECKOUT).parts)
                yield package, list(import_module(package).__all__)
