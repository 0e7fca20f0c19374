"""Where the packaged lessons are, and how to read one."""

import json
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parent
LESSONS = _PACKAGE / "notebooks" if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent / "notebooks"


def lessons_in(language: str) -> Path:
    return LESSONS if language == "en" else LESSONS / language


def tags(cell: Any) -> list[str]:
    return cell.get("metadata", {}).get("tags", [])


def title_of(notebook: Any) -> str:
    texts = ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "markdown"]
    return next((text.splitlines()[0][2:] for text in texts if text.startswith("# ")), "")


def notebook_text(notebook: dict[str, Any]) -> str:
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def read_notebook(path: Path) -> dict[str, Any]:
    """A notebook's JSON. A damaged one counts as having no cells."""
    try:
        notebook = json.loads(path.read_text(encoding="utf-8"))
        whole = isinstance(notebook["metadata"], dict) and "nbformat" in notebook
        if whole and all(
            cell["cell_type"] and "source" in cell and "metadata" in cell for cell in notebook["cells"]
        ):
            return notebook
    except (OSError, ValueError, LookupError, TypeError):
        pass
    return {"cells": [], "metadata": {}}
