"""The book around the figures: its files, links, search, languages, theme and slides."""

import json
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect

from bayeslab import demos
from bayeslab.handout import without_english
from bayeslab.lessons import lessons_in, read_notebook, tags
from tests.site.serving import PHONE, STEMS, until_live, visit
from tests.site.test_figures import shows

EDITIONS = {"en": "", "zh": "zh/"}


def test_every_link_and_picture_is_there_and_no_path_of_the_builder(built):
    pages = list(built.rglob("*.html"))
    assert len(pages) == 2 * (2 * len(STEMS) + 2)
    for page in pages:
        text = page.read_text(encoding="utf-8")
        assert str(Path(__file__).parents[2]) not in text and str(built.parents[2]) + "/" not in text
        for tag, address in re.findall(r'<(\w+)[^>]* (?:href|src|srcset)="([^"]*)"', text):
            if (parts := urlsplit(address)).scheme:
                assert tag == "a", address
            else:
                assert not parts.path.startswith("/") and (page.parent / unquote(parts.path)).exists(), (
                    address
                )


@pytest.mark.parametrize("language", EDITIONS)
@pytest.mark.parametrize("stem", STEMS)
def test_a_page_holds_its_whole_notebook(server, new_page, stem, language):
    notebook = read_notebook(lessons_in(language) / f"{stem}.ipynb")
    server.held, page = "libraries.zip", new_page()
    page.goto(f"{server.url}{EDITIONS[language]}{stem}.html")
    text = page.locator("article").text_content()
    prose = "".join("".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "markdown")
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code" and "exercise" not in tags(cell):
            assert "".join(cell["source"]) in text
            assert all("".join(output.get("text", "")).rstrip() in text for output in cell["outputs"])
    assert page.locator(".katex").count() == len(re.findall(r"(?s)\$\$.+?\$\$|\$.+?\$", prose))
    assert "$" not in text and not re.search(r"\*\*\S+\*\*", "".join(page.locator("p").all_inner_texts()))
    assert page.locator("details:not([open])").count() == prose.count("<details>")
    assert ("▸" in text) == (stem == STEMS[5])  # only the homework speaks of JupyterLab's menus
    with page.expect_download() as download:
        page.locator(".bayeslab-ways a[download]").click()
    assert download.value.suggested_filename == f"{stem}.ipynb"
    assert json.loads(download.value.path().read_bytes()) == without_english(notebook)


@pytest.mark.parametrize(
    ("edition", "query", "found", "not_found"),
    [
        ("", "responsibilities", 9, 0),
        ("", "Neyman-Pearson", 6, 1),
        ("", "决策域", 1, 2),
        ("zh/", "奈曼-皮尔逊", 6, 1),
        ("zh/", "最小错误率贝叶斯决策", 1, 2),
        ("zh/", "Parzen窗", 7, 0),
        ("zh/", "鹅", 4, 0),
    ],
)
def test_search(server, new_page, edition, query, found, not_found):
    server.held, page = "libraries.zip", new_page()
    page.goto(server.url + edition)
    page.locator("[name=q]").fill(query)
    page.keyboard.press("Enter")
    expect(page.locator(".search-summary")).to_contain_text(re.compile(r"\d|one"))
    results = page.locator("#search-results")
    assert results.locator(f'a[href^="{STEMS[found]}"]').count()
    assert not results.locator(f'a[href^="{STEMS[not_found]}"]').count()
    expect(results.locator(".context").first).not_to_contain_text("\\")


def test_the_language_switch_keeps_the_place_and_a_figures_settings(server, new_page):
    visit(page := new_page(), f"{server.url}{STEMS[4]}.html")
    page.locator("h2").nth(5).evaluate(
        "h => scrollBy({top: h.getBoundingClientRect().top - 110, behavior: 'instant'})"
    )
    page.get_by_role("link", name="简体中文").click()
    expect(page.locator("html")).to_have_attribute("lang", "zh-CN")
    until_live(page)
    assert page.locator("h2").nth(5).bounding_box()["y"] == pytest.approx(110, abs=60)
    expect(page.locator(".toc-title")).to_have_text("本页目录")

    page.locator("#conics").get_by_role("button", name="抛物线").click()
    page.wait_for_url("**/*#conics?*")
    page.get_by_role("link", name="English").click()
    shows(page.locator("#conics"), demos.conics().press("Parabola"))
    expect(page.locator("#conics img")).to_be_in_viewport(ratio=1)


def test_the_dark_theme(server, new_page):
    visit(page := new_page(color_scheme="dark"), server.url)

    def brightness(selector, name):
        color = page.locator(selector).first.evaluate("(part, name) => getComputedStyle(part)[name]", name)
        return sum(map(int, re.findall(r"\d+", color)[:3])) / 3

    assert brightness("body", "backgroundColor") < 50 and brightness(".bayeslab-control label", "color") > 190
    assert (
        brightness(".bayeslab-readout", "backgroundColor")
        > 190
        > 50
        > brightness(".bayeslab-readout b", "color")
    )


@pytest.mark.parametrize(("language", "screen"), [("en", {"width": 1280, "height": 720}), ("zh", PHONE)])
@pytest.mark.parametrize("stem", STEMS)
def test_each_slide_is_whole(server, new_page, stem, language, screen):
    cells = read_notebook(lessons_in(language) / f"{stem}.ipynb")["cells"]
    count = 1 + sum("lecture" in tags(cell) for cell in cells)
    visit(page := new_page(**screen), f"{server.url}{EDITIONS[language]}{stem}.slides.html")
    for number in range(1, count + 1):
        expect(page.locator(".bayeslab-place")).to_have_text(f"{number} / {count}")
        slide = page.locator(".bayeslab-slide:not([inert]) > div")
        expect(slide).to_be_in_viewport(ratio=0.999)
        assert slide.inner_text().strip() and "$" not in slide.inner_text()
        assert slide.evaluate("part => part.getBoundingClientRect().width / part.offsetWidth") > 0.7
        page.keyboard.press("PageDown")


def test_a_clicker_turns_the_slides_and_leaves_the_sliders(server, new_page):
    visit(page := new_page(), f"{server.url}{STEMS[1]}.slides.html#3")
    (figure := page.locator("#shaded_error")).get_by_role("slider", name="P(male)").press("End")
    shows(figure, demo := demos.shaded_error(prior=0.99))
    page.keyboard.press("PageDown")
    page.wait_for_url("**/*#4")
    page.keyboard.press("PageUp")
    shows(figure, demo)
    page.reload()
    expect(page.locator(".bayeslab-place")).to_have_text("3 / 5")
    page.get_by_role("link", name="Contents").click()
    expect(page.get_by_role("heading", name="Contents")).to_be_in_viewport()
