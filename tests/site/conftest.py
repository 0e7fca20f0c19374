import pytest

from tests.site import serving


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    return serving.build(tmp_path_factory.mktemp("site") / "课程 site")


@pytest.fixture
def server(built):
    with serving.Server(built) as server:
        yield server


@pytest.fixture
def new_page(browser):
    """Each page that a test opens must end with no script error, and no request to another machine."""
    pages = []

    def new_page(**options):
        pages.append(serving.new_page(browser, **options))
        return pages[-1]

    yield new_page
    for page in pages:
        page.context.close()
    assert [found for page in pages for found in page.errors + page.outside] == []
