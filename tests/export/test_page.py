"""The HTML map, in headless Chromium."""

import shutil

import pytest

from bibgraph.export import export, html
from bibgraph.export.choices import Choices
from bibgraph.graph.store import Target, open_store
from tests.export import graphs
from tests.export.debate import EDGES, KEYS, MARKUP, load_debate


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    if not (chromium := next(found, None)):
        pytest.skip("the page's tests need Chromium on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    with open_store(Target(path=folder / "store"), create=True) as store:
        export(store, "html", folder / "empty.html")
        load_debate(store)
        for network in ("citation", "co-citation", "authors"):
            export(store, "html", folder / f"{network}.html", Choices(network))
    return folder


@pytest.fixture
def show(browser, folder):
    """Opens a page. No test may see it fail, raise a dialog or ask for another file."""
    page, troubles = browser.new_page(viewport={"width": 1200, "height": 800}), []
    for event in ("pageerror", "dialog", "console"):
        page.on(event, lambda trouble: troubles.append(trouble))
    page.on("request", lambda r: r.is_navigation_request() or troubles.append(r.url))

    def open_page(name):
        page.goto((folder / f"{name}.html").as_uri())
        settle(page)
        return page

    yield open_page
    page.close()
    assert not troubles


def settle(page):
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def place(page, key):
    settle(page)
    return page.evaluate("(key) => ({x: byKey.get(key).sx, y: byKey.get(key).sy})", key)


def test_the_page_holds_the_graph_and_paints_it(show):
    page = show("citation")
    assert set(page.evaluate("nodes.map((node) => node.key)")) == KEYS
    links = page.evaluate("links.map((link) => [link.from.key, link.to.key, link.weight])")
    assert {(source, target): weight for source, target, weight in links} == EDGES
    pixel = "({x, y}) => [...canvas.getContext('2d').getImageData(x, y, 1, 1).data.slice(0, 3)]"
    painted = bytes(page.evaluate(pixel, place(page, "Gödel 1931"))).hex()
    assert f"#{painted}" == page.evaluate("byKey.get('Gödel 1931').colour")


def test_a_click_shows_the_reference_and_the_citing_sentences(show):
    page = show("citation")
    page.click("canvas", position=place(page, "Gödel 1931"))
    assert page.inner_text(".reference") == (
        "Kurt Gödel (1931). On undecidable propositions. Monatshefte 38."
    )
    assert page.locator("blockquote").all_inner_texts() == [
        "Gödel showed <b>this</b>. PDF page 2",
        "So Gödel was right. PDF page 7",
        "Gödel never said so.",
    ]
    page.click(".row:has-text('Adler 2000')")
    assert page.inner_text("h2") == "Adler 2000"


def test_markup_in_a_title_stays_text(show):
    page = show("citation")
    page.hover("canvas", position=place(page, "Zeno 1955"))
    assert MARKUP.title in page.inner_text("#tip")
    page.fill("#search", "zeno")
    page.press("#search", "Enter")
    assert MARKUP.title in page.inner_text(".reference")
    assert page.locator("img").count() == 0


@pytest.mark.parametrize("typed", ["godel 1931", "GOEDEL", "undecidable"])
def test_search(show, typed):
    page = show("citation")
    page.fill("#search", typed)
    assert [text.splitlines()[0] for text in page.locator(".row").all_inner_texts()] == [
        "Gödel 1931"
    ]


def test_the_filters(show):
    page = show("citation")
    page.press("#weight", "End")
    assert page.inner_text("#counts") == "4 of 6 works, 1 of 8 links"
    page.press("#weight", "Home")
    page.press("#cited", "End")
    assert page.inner_text("#counts") == "4 of 6 works, 5 of 8 links"


def test_the_timeline_runs_from_left_to_right(show):
    page = show("citation")
    page.click("#as-timeline")
    assert sorted(KEYS, key=lambda key: place(page, key)["x"]) == sorted(KEYS, key=lambda k: k[-4:])


def test_dragging_and_the_wheel_move_the_map(show):
    page = show("citation")
    before = place(page, "Gödel 1931")
    page.drag_and_drop(
        "canvas", "canvas", source_position={"x": 5, "y": 5}, target_position={"x": 45, "y": 5}
    )
    assert place(page, "Gödel 1931")["x"] == pytest.approx(before["x"] + 40)
    scale = page.evaluate("view.scale")
    page.mouse.wheel(0, -300)
    settle(page)
    assert page.evaluate("view.scale") > scale


def test_other_networks(show):
    page = show("co-citation")
    page.click(".row:has-text('Gödel 1931')")
    assert "So Gödel was right." in page.inner_text("#panel")
    assert "Zeno 1955" in page.inner_text("section:has-text('Cited together with')")
    page = show("authors")
    page.click(".row:has-text('Kurt Gödel')")
    assert "Ada Adler" in page.inner_text("section:has-text('Authors who cite them')")


def test_an_empty_graph(show):
    page = show("empty")
    page.click("#as-timeline")
    assert page.inner_text("#counts") == "0 works, 0 links"


def test_a_graph_too_large_for_a_page_is_cut_with_a_note(monkeypatch):
    monkeypatch.setattr(html, "MAX_NODES", 12)
    monkeypatch.setattr(html, "MAX_LINKS", 10)
    cut = html.fit_for_page(graphs.network(graphs.camps(2, papers=3, shared=3, own=5)))
    assert (len(cut.nodes), cut.nodes["in_corpus"].sum(), cut.links.nnz) == (12, 6, 10)
    assert "Classic 1900" in set(cut.nodes["key"])
    assert min(cut.weights) == 2
    assert len(cut.notes) == 2
