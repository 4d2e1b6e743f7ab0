"""A JSON object whose keys are attributes."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import cached_property
from typing import Any


class Report:
    """A JSON object, which is parsed when it is first looked at. `str` tells it in words."""

    # The keys that `repr` shows; without any, all of them.
    _shown: tuple[str, ...] = ()

    def __init__(self, keys: str | dict[str, Any], text: str = "") -> None:
        self._source = keys
        self._text = text

    @cached_property
    def _keys(self) -> dict[str, Any]:
        return json.loads(self._source) if isinstance(self._source, str) else self._source

    def to_dict(self) -> dict[str, Any]:
        """The keys that the program prints with --json."""
        return dict(self._keys)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._keys == other._keys

    def __str__(self) -> str:
        return self._text or repr(self)

    def __repr__(self) -> str:
        names = [name for name in self._shown or self._keys if name in self._keys]
        shown = ", ".join(f"{name}={getattr(self, name)!r}" for name in names)
        return f"{type(self).__name__}({shown})"


class _Key:
    def __init__(self, absent: Callable[[], object], kind: type[Report] | None) -> None:
        self.absent = absent
        self.kind = kind

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, report: Report | None, owner: type) -> object:
        if report is None:
            return self
        value = report._keys.get(self.name)
        if value is None:
            value = self.absent()
        elif self.kind:
            value = [self.kind(item) for item in value] if isinstance(value, list) else self.kind(value)
        report.__dict__[self.name] = value
        return value


def key(*, absent: Callable[[], object] = lambda: None, of: type[Report] | None = None) -> Any:
    """An attribute that reads the key of its own name. `of` wraps an object, or each of a list."""
    return _Key(absent, of)
