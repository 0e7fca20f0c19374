"""Typeset formulas while the site is built, so that a page needs no script for them and nothing jumps."""

import json
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

Typeset = Callable[[str, bool], str]  # from a formula, and whether it is displayed, to HTML


@contextmanager
def typesetter(scratch: Path) -> Iterator[Typeset]:
    """KaTeX, in one process for all formulas."""
    command: list[str | Path] = [
        "node",
        Path(__file__).parent / "node/typeset.mjs",
        scratch / "katex/dist/katex.js",
    ]
    node: Any
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as node:

        def typeset(formula: str, displayed: bool) -> str:
            print(json.dumps([formula, displayed]), file=node.stdin, flush=True)
            return json.loads(node.stdout.readline())

        yield typeset
