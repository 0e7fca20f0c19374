"""Have Sphinx make the book from Markdown, with the Furo theme's contents, search and dark theme."""

import re
import sys
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.search.en import SearchEnglish
from sphinx.util.docutils import docutils_namespace

from bayeslab.site.formulas import Typeset
from bayeslab.site.front import COURSE
from bayeslab.site.slides import TEMPLATES
from bayeslab.words import _, label

LOCALES = {"zh": "zh_CN"}
# Furo has no translations of its own, so its templates get ours.
THEME_WORDS = [
    *[_("On this page"), _("Back to top"), _("Skip to content")],
    *[_("Previous"), _("Next"), _("Home"), _("Search")],
]
LEFT_OVER = ["objects.inv", ".buildinfo", "**/*.map"]


class SearchBoth(SearchEnglish):
    """English by its stems. Chinese has no spaces, so by each character and each pair, as search.js asks."""

    def split(self, input: str) -> list[str]:
        return re.findall(r"[^\W\u3400-\u9fff]+|[\u3400-\u9fff]", input) + re.findall(
            r"(?=([\u3400-\u9fff]{2}))", input
        )


def build(source: Path, pages: Path, typeset: Typeset, context: dict[str, Any]) -> None:
    settings = {
        "project": label(COURSE),
        "language": LOCALES.get(context["code"], context["code"]),
        "extensions": ["myst_parser"],
        "myst_enable_extensions": ["dollarmath"],
        "myst_dmath_double_inline": True,
        "smartquotes": False,
        "templates_path": [str(TEMPLATES)],
        "html_theme": "furo",
        "html_title": label(COURSE),
        "html_context": context,
        "html_search_language": "en",
        "html_copy_source": False,
        "html_use_index": False,
        "html_show_copyright": False,
    }
    with docutils_namespace():
        app = Sphinx(
            source, None, pages, source / ".doctrees", "html", settings, status=None, warning=sys.stderr
        )
        app.add_search_language(SearchBoth)
        app.connect("doctree-resolved", lambda _app, tree, _name: _typeset(tree, typeset))
        app.connect("html-page-context", _translate_theme)
        app.build()
    (pages / "_sources").rmdir()
    for path in [path for pattern in LEFT_OVER for path in pages.glob(pattern)]:
        path.unlink()


def _translate_theme(_app: Sphinx, _page: str, _template: str, context: dict[str, Any], _tree: Any) -> None:
    ours = {words: label(words) for words in THEME_WORDS}
    context["_"] = context["gettext"] = lambda text: ours.get(text.strip(), text)


def _typeset(tree: nodes.document, typeset: Typeset) -> None:
    for node in list(tree.findall(lambda node: isinstance(node, nodes.math | nodes.math_block))):
        html = typeset(node.astext(), isinstance(node, nodes.math_block))
        node.replace_self(nodes.raw("", html, format="html"))
