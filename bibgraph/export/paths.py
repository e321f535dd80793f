"""Paths for publishing, which leave out where on the user's machine the corpus is."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import takewhile
from pathlib import Path

_STEP = re.compile(r"[^/\\]*[/\\]+")
_TOP_STEPS = 2  # "/home/" or "C:\\Users\\": what follows so short a folder may be a user's name
_ABSOLUTE_FOLDER = re.compile(
    r"(?<!\S)(?:[A-Za-z]:|\\)?[/\\](?=\S)(?:(?:(?!, [/\\])[^/\\])+[/\\])+"
)


def _folders(paths: list[str]) -> Iterator[str]:
    """The folder that the paths share or, if they lie far apart, one for each group of them."""
    levels = zip(*map(_STEP.findall, paths), strict=False)
    steps = [level[0] for level in takewhile(lambda level: len(set(level)) == 1, levels)]
    folder = "".join(steps)
    groups = defaultdict(list)
    for path in paths:
        groups["".join(_STEP.findall(path)[len(steps) :][:1])].append(path)
    if len(steps) > _TOP_STEPS or (steps and "" in groups):
        yield folder
    else:
        yield from (one for step, group in groups.items() if step for one in _folders(group))


class PublicPaths:
    """Gives paths from the corpus's folder. Where there are several, each keeps its last name."""

    def __init__(self, paths: Iterable[str]) -> None:
        folders = sorted(_folders(list(paths)), key=len, reverse=True)
        self._names: dict[str, str] = {
            folder: _STEP.findall(folder)[-1] * (len(folders) > 1 and Path(folder) != Path.home())
            for folder in folders
        }

    def __call__(self, path: str) -> str:
        folder = next((folder for folder in self._names if path.startswith(folder)), "")
        return self._names.get(folder, "") + path[len(folder) :]

    def within(self, text: str) -> str:
        """For a sentence that may name files, even some that the graph no longer has."""
        for folder, name in self._names.items():
            text = re.sub(rf"(?<!\S){re.escape(folder)}", name.replace("\\", "/"), text)
        return _ABSOLUTE_FOLDER.sub("", text)
