"""Print Python files with every file of the project that they import, for the prerequisites of make rules."""

import re
import sys
from pathlib import Path

_IMPORT = re.compile(r"(?m)^ *(?:from ((?:pfilters|tests)[\w.]*) import (\([^)]*|.*)|import (pfilters[\w.]*))")


def with_imports(paths):
    found, waiting = set(), list(map(Path, paths))
    while waiting:
        if (path := waiting.pop()) not in found and path.exists():
            found.add(path)
            for package, names, module in _IMPORT.findall(path.read_text("utf-8")):
                modules = [module or package, *(f"{package}.{name}" for name in re.findall(r"\w+", names))]
                waiting += [Path(name.replace(".", "/") + ".py") for name in modules]
    return sorted(found)


if __name__ == "__main__":
    print(*with_imports(sys.argv[1:]))
