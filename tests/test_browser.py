"""The real launcher, in a real browser, with a stale `python3` kernel registered and no network."""

import json
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from bayeslab.launch.folder import LESSONS, copy_lessons
from tests import browser as drive

pytestmark = pytest.mark.skipif(not drive.CHROMIUM, reason="Chromium is not on the PATH")
LESSON = "02_minimum_error_rate.ipynb"


@pytest.fixture(scope="module")
def browser():
    with drive.chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def stale(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stale")
    (folder / "kernels" / "python3").mkdir(parents=True)
    spec = {"argv": [str(folder / "gone" / "python")], "display_name": "Stale", "language": "python"}
    (folder / "kernels" / "python3" / "kernel.json").write_text(json.dumps(spec))
    return {"JUPYTER_PATH": str(folder)}


@pytest.fixture(scope="module")
def lecture(stale, tmp_path_factory):
    with drive.Server(drive.BAYESLAB, "present", env=stale, cwd=tmp_path_factory.mktemp("课 堂")) as server:
        yield server
        assert server.interrupt() == []


@pytest.mark.parametrize("launcher", ["bayeslab open", "jupyter lab"])
def test_run_drag_save_and_reopen(browser, stale, tmp_path, launcher):
    folder = tmp_path / "模式 识别"
    # Older JupyterLabs take off-screen cells out of the page, where a test cannot find them.
    (settings := tmp_path / "@jupyterlab" / "notebook-extension").mkdir(parents=True)
    (settings / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}')
    env = {"JUPYTERLAB_SETTINGS_DIR": str(tmp_path)}
    if launcher == "bayeslab open":
        server = drive.Server(drive.BAYESLAB, "open", folder, "--expose-app-in-browser", env=env | stale)
    else:
        copy_lessons(folder)
        server = drive.Server(*drive.STOCK_LAB, folder, env=env)
    with server, drive.new_page(browser) as page:
        drive.run_notebook(page, server, LESSON)
        demo = page.locator(".bayeslab-demo").first
        picture, numbers = demo.locator(".bayeslab-picture"), demo.locator(".bayeslab-readout")
        expect(numbers).to_contain_text("25.57%")
        before = picture.locator("svg").first.screenshot()
        drive.drag(page, demo.locator(".noUi-handle").first, 1)
        expect(numbers).to_contain_text(
            "49.50%"
        )  # 99% men, half of them below the threshold; the mouse is still down
        page.mouse.up()
        assert picture.locator("svg").first.screenshot() != before
        demo.get_by_role("button", name="Snap to the optimum").click()
        expect(numbers).to_contain_text("avoidable0.00%")
        demo.get_by_role("button", name="Reset").click()
        expect(numbers).to_contain_text("25.57%")

        drive.command(page, "docmanager:save")
        drive.stop_kernel(page)
        assert b"vnd.jupyter.widget" not in (folder / LESSON).read_bytes()
        assert (folder / LESSON).read_bytes() != (LESSONS / LESSON).read_bytes()
        drive.open_notebook(page, server, LESSON)
        stills = page.locator(".jp-OutputArea img[src^='data:image/png']")
        expect(stills).to_have_count(2)
        assert stills.first.evaluate("image => image.naturalWidth") > 800
        assert "model not found" not in page.content() and page.outside == []
        assert server.interrupt() == []


def test_contents_page(browser, lecture):
    with drive.new_page(browser) as page:
        page.goto(f"{lecture.url}/?token={lecture.token}")
        expect(page.get_by_role("link")).to_have_count(8)
        page.get_by_role("link", name="2. The minimum-error decision").click()
        page.wait_for_selector(".bayeslab-readout")
        page.get_by_role("link", name="Contents").click()
        expect(page.get_by_role("link")).to_have_count(8)
        page.goto(f"{lecture.url}/voila/render/missing.ipynb")
        assert page.outside == []


@pytest.mark.parametrize("path", sorted(LESSONS.glob("*.ipynb")), ids=lambda path: path.stem)
def test_lecture_view(browser, lecture, path):
    with drive.new_page(browser, 1280, 720) as page:
        drive.open_lecture(page, lecture, path.name)
        figures = page.locator(".bayeslab-demo")
        expect(figures).to_have_count(path.read_text(encoding="utf-8").count("Predict, then drag"))
        expect(page.locator("mjx-container").first).to_be_visible()
        text = page.locator("#rendered_cells").inner_text()
        assert not any(leak in text for leak in ("$", "import ", "demos.", "Exercise", "Traceback"))
        for figure in figures.all():
            marks = figure.locator(".bayeslab-marks")
            for handle in figure.locator(".noUi-handle").all():
                at_end = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemax")
                before = marks.inner_html()
                handle.press("ArrowLeft" if at_end else "ArrowRight")
                page.wait_for_function(
                    "([el, old]) => el.innerHTML != old", arg=[marks.element_handle(), before]
                )
        for width, height in [(1280, 720), (1920, 1080)]:
            page.set_viewport_size({"width": width, "height": height})
            for figure in figures.all():
                box = figure.bounding_box()
                assert (
                    box["width"] > 0.88 * width
                    and box["x"] + box["width"] <= width
                    and box["height"] <= height
                )
        assert page.locator(".bayeslab-error").count() == 0 and page.outside == []


def test_lecture_view_follows_an_edited_folder(browser, tmp_path):
    copy_lessons(folder := tmp_path / "我的 课")
    (folder / "class.csv").write_bytes((Path(__file__).parent / "surveys" / "bad_cells.csv").read_bytes())
    homework = folder / "06_homework.ipynb"
    homework.write_bytes(
        homework.read_bytes().replace(b'"path = datasets.SIMULATED_CLASS"', b"\"path = 'class.csv'\"")
    )
    notebook = nbformat.read(homework, as_version=4)
    label = "男 $a$ <b>&amp; \\(b\\)"
    own = f"demos.shaded_error(survey.replace('male', {label!r}))"
    notebook.cells.append(nbformat.v4.new_code_cell(own, metadata={"tags": ["lecture"]}))
    nbformat.write(notebook, homework)
    with drive.Server(drive.BAYESLAB, "present", folder) as server, drive.new_page(browser) as page:
        drive.open_lecture(page, server, homework.name)
        expect(page.locator(".bayeslab-demo").first).to_contain_text(
            "sample mean (MLE)161.88"
        )  # the file's eight women
        expect(page.locator(".bayeslab-demo").last.locator(".widget-slider label").first).to_have_text(
            f"P({label})"
        )
        expect(page.locator(".bayeslab-readout").last).to_contain_text(f"female called {label}")
