"""The HTML map, in headless Chromium."""

import struct
import zlib
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from bibgraph.export import export, html
from bibgraph.export.choices import Choices
from bibgraph.graph.store import Target, open_store
from bibgraph.model import Mention, Reference, Work
from tests.chromium import chromium, watched_page
from tests.export import graphs
from tests.export.debate import ADLER, EDGES, KEYS, MARKUP, cited, load_debate
from tests.graph.build import ingest, record, work

PHONE = {"width": 375, "height": 667}
OF_THE_DEBATE = {
    **{name: Choices(name) for name in ("citation", "co-citation", "coupling", "authors")},
    "author-co-citation": Choices("author-co-citation"),
    "no-self": Choices(self_citations=False),
    "heavy": Choices(min_weight=2),
    "nothing": Choices("co-citation", min_weight=99),
}
NAMES = (
    work("Møller, A.", 1990, "Sexual selection"),
    work("Łubowicz, A.", 2002, "Derived environment effects"),
    work("O’Brien, M.", 2004, "Conjectures of order"),
    work("Anderson, S.", 1992, "A-morphous morphology"),
    work("Chomsky, Noam", 1965, "Aspects of the theory of syntax"),
    work("Poe, E.", 1846, "The philosophy of composition"),
    work("Pollock, J.", 1989, "Verb movement"),
)


def authority(kind, raw):
    mention = Mention(raw, page=3, sentence="So it was held.")
    return Reference(Work(title=raw, kind=kind), raw, 1, "note", mentions=(mention,))


def load_names(store):
    sources = (
        authority("case", "Marbury v. Madison, 5 U.S. 137 (1803)"),
        authority("statute", "42 U.S.C. § 1983"),
    )
    ames = record("ames.pdf", work("Ames, A.", 2010, "On everything"), *NAMES)
    byrd = record("byrd.pdf", work("Byrd, B.", 1970, "On grammar"), NAMES[4])
    ingest(store, replace(ames, other_sources=sources), byrd)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    with open_store(Target(path=folder / "store"), create=True) as store:
        export(store, "html", folder / "empty.html")
        load_debate(store)
        for name, choices in OF_THE_DEBATE.items():
            export(store, "html", folder / f"{name}.html", choices)
    with open_store(Target(path=folder / "names"), create=True) as store:
        load_names(store)
        export(store, "html", folder / "names.html", Choices(include=("cases", "statutes")))
    return folder


@pytest.fixture
def show(browser, folder):
    def open_page(name, address=""):
        page.goto((folder / f"{name}.html").as_uri() + address)
        settle(page)
        return page

    with watched_page(browser) as page:
        yield open_page


def rows(page, heading=""):
    """The first line and the figure of each row under a heading."""
    found = page.locator(f"section:has(h3:has-text('{heading}')) .row").all_inner_texts()
    return [(text.splitlines()[0], text.splitlines()[-1]) for text in found]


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


@pytest.mark.parametrize("name", OF_THE_DEBATE)
def test_totals_agree_with_the_rows_below_them(show, name):
    page = show(name)
    for node in page.evaluate("data.nodes"):
        page.evaluate("(key) => select(byKey.get(key))", node["key"])
        figures = [figure for _, figure in rows(page, "Cited by")]
        mentions = sum(int(figure.split()[0]) for figure in figures if figure != "listed only")
        said = f"Cited by {len(figures)} document{'s' * (len(figures) != 1)}, with {mentions} "
        assert (said in page.inner_text("#panel")) == bool(figures)
        if "reception" in node:
            assert sum(year[2] for year in node["reception"]) == mentions


def test_what_a_filter_leaves_out_is_not_listed(show):
    page = show("heavy", "#work=Gödel+1931")
    assert rows(page, "Cited by") == [
        ("Adler 2000", "6 mentions"),
        ("Cole & Brook 2010", "2 mentions"),
    ]
    assert "leave out 1 other citing document" in page.inner_text("#panel")
    assert "Brook 2005" not in page.text_content("section:has-text('Passages')")
    assert "weight at least 2" in page.inner_text("#legend")
    assert rows(show("no-self", "#work=Brook+2005"), "Cited by") == []


def test_a_work_that_is_only_listed_has_no_mentions(show):
    page = show("citation", "#work=Zeno+1955")
    assert "Cited by 2 documents, with 7 mentions." in page.inner_text("#panel")
    assert rows(page, "Cited by")[1] == ("Brook 2005", "listed only")


def test_search_folds_names(show):
    page = show("names")
    for typed, key in {
        "Moller": "Møller 1990",
        "Lubowicz": "Łubowicz 2002",
        "O'Brien": "O’Brien 2004",
        "Anderson (1992)": "Anderson 1992",
        "Chomsky, N.": "Chomsky 1965",
        "Poe": "Poe 1846",
        "marbury v madison": "Marbury v. Madison (1803)",
    }.items():
        page.fill("#search", typed)
        assert [name for name, _ in rows(page)] == [key]


def test_a_hit_that_the_filter_hides_comes_into_view(show):
    page = show("citation", "#cited=3&at=9000_9000_3")
    visible = "(({shown, inView}) => shown && inView)(byKey.get('Tarski 1936'))"
    assert not page.evaluate(visible)
    page.fill("#search", "tarski")
    settle(page)
    assert page.evaluate(visible)


def test_a_chosen_camp_comes_into_view(show):
    page = show("citation", "#cited=3&at=9000_9000_3")
    page.click("section:has-text('Camps') .row")
    settle(page)
    assert page.evaluate("state.community.members.every((node) => node.shown && node.inView)")
    name = page.text_content("#panel h3")
    assert page.evaluate("state.community.name") == name
    page.reload()
    assert page.text_content("#panel h3") == name


@pytest.mark.parametrize("go_back", [lambda page: page.go_back(), lambda page: page.click(".back")])
def test_back_returns_to_the_same_place(show, go_back):
    page = show("citation", "#work=Gödel+1931")
    page.set_viewport_size({"width": 1200, "height": 450})
    page.click("#zoom-in")
    before = place(page, "Gödel 1931")
    citer = page.locator("section:has-text('Cited by') .row").last
    citer.scroll_into_view_if_needed()
    scrolled = page.evaluate("panel.scrollTop")
    citer.click()
    assert (page.inner_text("h2"), page.evaluate("panel.scrollTop")) == ("Brook 2005", 0)
    go_back(page)
    page.wait_for_selector("h2:has-text('Gödel 1931')")
    assert page.evaluate("panel.scrollTop") == scrolled > 0
    assert place(page, "Gödel 1931") == pytest.approx(before, abs=0.01)


def test_a_view_has_an_address(show):
    page = show("citation")
    page.click("#as-timeline")
    page.press("#weight", "ArrowRight")
    page.click(".row:has-text('Zeno 1955')")
    address, before, controls = page.url, place(page, "Zeno 1955"), page.inner_text("header")
    page.goto("about:blank")
    page.goto(address)
    assert place(page, "Zeno 1955") == pytest.approx(before, abs=0.01)
    assert (page.inner_text("header"), page.inner_text("h2")) == (controls, "Zeno 1955")


def test_the_timeline_stays_still_under_a_click(show):
    page = show("citation", "#layout=timeline&cited=3")
    before = place(page, "Adler 2000"), place(page, "Gödel 1931")
    page.click("canvas", position=before[0])
    assert page.evaluate("byKey.get('Tarski 1936').shown")
    assert (place(page, "Adler 2000"), place(page, "Gödel 1931")) == before


def test_on_a_phone_the_legend_shows_and_a_panel_opens_at_its_top(show):
    page = show("citation")
    page.set_viewport_size(PHONE)
    page.click(".row:has-text('Tarski 1936')")
    for part in ("#legend", "h2"):
        box = page.locator(part).bounding_box()
        assert 0 < box["y"] < box["y"] + box["height"] < PHONE["height"]
    assert page.locator("h2").bounding_box()["y"] > page.locator("#side").bounding_box()["y"]
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_sliders_have_names_and_arrow_keys_move_through_results(show):
    page = show("citation")
    for name in ("Cited by at least", "Weight at least"):
        assert page.get_by_role("slider", name=name).count() == 1
    assert "Spares corpus papers" in page.inner_text("#spared")
    page.fill("#search", "brook")
    second = rows(page)[1][0]
    for key in ("ArrowDown", "ArrowDown", "ArrowUp", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    assert page.inner_text("h2") == second


def saved(page, button):
    page.click("#save")
    with page.expect_download() as download:
        page.click(button)
    return download.value.path().read_bytes()


def test_a_saved_picture_has_the_legend(show):
    page = show("heavy", "#weight=3")
    texts = list(ElementTree.fromstring(saved(page, "#save-svg")).itertext())
    assert "Gödel 1931" in texts
    assert "Link: one work cites the other." in texts
    assert "Filters: weight at least 2; weight at least 3." in texts
    png = saved(page, "#save-png")
    assert max(struct.unpack(">II", png[16:24])) == 3600
    assert png[37:41] == b"pHYs"
    assert zlib.crc32(png[37:50]) == int.from_bytes(png[50:54])


def test_the_panel_draws_passages_and_reception(show):
    page = show("citation", "#work=Gödel+1931")
    for heading, bar, reading in (
        ("Passages", 1, "173: 2 mentions in 2 documents"),
        ("Reception", 0, "2000: 1 document, 6 mentions; 100% of that year’s corpus"),
        ("Reception", 1, "2001: no documents"),
    ):
        chart = page.locator(f".chart:has-text('{heading}')")
        chart.locator(".plot span").nth(bar).hover()
        assert chart.locator(".reading").inner_text() == reading
    bars = page.locator(".chart:has-text('Passages') .plot i").all()
    low, high, last = (bar.bounding_box()["height"] for bar in bars)
    assert high == pytest.approx(2 * low, abs=0.1) == pytest.approx(2 * last, abs=0.1)
    page.click("summary:has-text('3 passages')")
    page.wait_for_selector("details .row:has-text('Adler 2000, Brook 2005')")
    assert [label for label, _ in rows(page, "Passages")] == ["9", "173", "180"]


def test_reception_skips_a_long_lull(show):
    page = show("names", "#work=Chomsky+1965")
    page.hover(".plot .skip")
    assert page.inner_text(".reading") == "1971–2009: no documents"


def test_cases_and_statutes_have_their_own_shapes_and_lists(show):
    page = show("names")
    assert page.inner_text("#counts") == "11 works, cases and statutes, 10 links"
    assert page.locator("#legend :is(.case, .statute)").count() == 2
    assert rows(page, "Most cited statutes") == [("42 U.S.C. § 1983", "1")]
    page.click(".row:has-text('Marbury')")
    assert page.inner_text("blockquote") == "So it was held. PDF page 3"
    drawn = ElementTree.fromstring(saved(page, "#save-svg"))
    assert any(shape.get("d", "").count("L") == 3 for shape in drawn)


def test_a_rolled_up_volume_has_its_chapters_sentences_and_passages(show, folder, embedded_store):
    volume = work("Berg, Anna", 2012, "Northern Ports", edited=True)
    chapter = work("Roux, J.", 2012, "Lamps", container=volume.title, editors=volume.authors)
    ingest(
        embedded_store,
        record("v.pdf", volume),
        record("v.pdf", chapter, NAMES[0], item=1, book=volume),
        record("p.pdf", ADLER, cited(chapter, 1, (2, "Gödel showed <b>this</b>."))),
    )
    export(embedded_store, "html", folder / "rolled.html", Choices(roll_up=True))
    page = show("rolled", "#work=Berg+2012")
    assert rows(page, "Cited by") == [("Adler 2000", "1 mention")]
    assert rows(page, "Passages") == [("173", "1 mention")]
    assert page.locator("blockquote").count() == 1


def test_an_empty_map_says_why(show):
    assert "bibgraph ingest" in show("empty").inner_text("#empty")
    assert "weight at least 99" in show("nothing").inner_text("#empty")


def test_other_networks(show):
    page = show("author-co-citation", "#author=Kurt+Gödel")
    assert rows(page, "Cited together with")[0] == ("Zed Zeno", "2 documents")
    assert "a document cites both authors" in page.inner_text("#legend")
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
