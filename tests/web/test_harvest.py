import gzip
from pathlib import Path

import pytest

from bibgraph.sources.warc import members
from tests.servers import serve
from tests.typeset import typeset
from tests.web.commands import edges, run

ARTICLES = {
    1: ("Marta Okafor", 2006, "Fairness Among Strangers", "(Rawls 1971) and again (Rawls 1971)"),
    2: ("Iris Vale", 2010, "Strangers Without a Veil", "(Rawls 1971)"),
}
ENTRY = "Rawls, John. 1971. A Theory of Justice. Cambridge: Harvard University Press."


@pytest.fixture(scope="module")
def pdfs():
    return {
        number: typeset(
            f"#align(center)[#text(18pt)[{title}]\n\n{author}\n\n© {year}]\n\n"
            f"{'The matter has been argued over at length by many. ' * 12} It is so {cited}.\n\n"
            f"= References\n\n{ENTRY}"
        )
        for number, (author, year, title, cited) in ARTICLES.items()
    }


def oai(request):
    base = f"http://{request.headers['Host']}/j"
    second = request.query == {"verb": "ListRecords", "resumptionToken": "a b&c"}
    number, token = (2, "") if second else (1, "a b&amp;c")
    return (
        '<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/"><ListRecords>'
        '<record><header status="deleted"/></record><record><metadata><dc>'
        f"<date>{ARTICLES[number][1]}-03-01</date><title>\x0c</title>"
        f"<identifier>{base}/article/view/{number}</identifier></dc></metadata></record>"
        f"<resumptionToken>{token}</resumptionToken></ListRecords></OAI-PMH>"
    )


def journal(pdfs, **changed):
    pages = {
        "/j": "<h1>Journal</h1>",
        "/j/oai": oai,
        "/j/issue/archive": '<a href="view/7">7</a>',
        "/j/issue/view/7": "".join(f'<a href="/j/article/view/{n}/9">PDF</a>' for n in ARTICLES),
    }
    for number, (author, year, title, _) in ARTICLES.items():
        tags = {"author": author, "date": f"{year}/03/01", "title": title}
        tags["pdf_url"] = f"/j/article/download/{number}/9"
        pages[f"/j/article/view/{number}"] = "".join(
            f'<meta name="citation_{name}" content="{value}">' for name, value in tags.items()
        )
        pages[tags["pdf_url"]] = 302, "", {"Location": f"/files/{number}"}
        pages[f"/files/{number}"] = pdfs[number]
    return site(pages | changed.get("pages", {}))


def site(pages):
    def answer(request):
        page = pages.get(request.target, pages.get(request.path))
        return page(request) if callable(page) else page

    return serve(answer)


def harvest(source, *arguments, status=0):
    return run("harvest", source, "--rate", 1000, "--retries", 0, *arguments, status=status)


def stored(name="a.warc.gz"):
    with open(name, "rb") as stream:
        return sorted(members(stream), key=lambda member: member.url)


def paths(server):
    return [request.target for request in server.log if request.path != "/robots.txt"]


def test_a_journal_replayed_with_its_server_down_gives_the_graph_of_its_pdfs(pdfs):
    with journal(pdfs) as server:
        harvest(f"{server.url}/j", "-o", "a.warc.gz")
    assert len(Path("a.good.txt").read_text().split()) == 2
    harvest(f"{server.url}/j", "--offline", "--cache", "a.warc.gz", "-o", "b.warc.gz")
    run("warc", "validate", "b.warc.gz")
    run("ingest", "b.warc.gz", "--store", "harvested", "--jobs", 1)
    Path("pdfs").mkdir()
    for number, data in pdfs.items():
        Path(f"pdfs/{number}.pdf").write_bytes(data)
    run("ingest", "pdfs", "--store", "plain", "--jobs", 1)
    expected = [("Okafor 2006", "Rawls 1971", "2"), ("Vale 2010", "Rawls 1971", "1")]
    assert edges("--store", "harvested") == edges("--store", "plain") == expected
    run("text", "b.warc.gz", "--out", "texts")
    assert ["argued over" in file.read_text() for file in Path("texts").iterdir()] == [True] * 2


@pytest.mark.parametrize("start", ["/j/oai", "/j", "/j/issue/view/7"])
def test_ways_into_a_journal(pdfs, start):
    with journal(pdfs, pages={} if "oai" in start else {"/j/oai": None}) as server:
        harvest(server.url + start, "-o", "a.warc.gz")
    assert [(m.identity.key, m.data) for m in stored()] == [
        ("Okafor 2006", pdfs[1]),
        ("Vale 2010", pdfs[2]),
    ]


def test_a_warc_is_never_overwritten(pdfs):
    Path("a.warc.gz").write_bytes(b"mine")
    with journal(pdfs) as server:
        assert "never overwritten" in harvest(server.url, "-o", "a.warc.gz", status=1).stderr
    assert (Path("a.warc.gz").read_bytes(), server.log) == (b"mine", [])


def test_archive_and_articles_separately_with_a_date_range(pdfs):
    with journal(pdfs) as server:
        url = f"{server.url}/j/oai"
        assert len(harvest(url, "--only", "archive", "-o", "l.warc").stdout.split()) == 2
        server.log.clear()
        harvest(url, "--only", "articles", "--cache", "l.warc", "--since", 2010, "-o", "a.warc.gz")
    assert paths(server) == ["/j/article/view/2", "/j/article/download/2/9", "/files/2"]
    assert stored("l.warc") == []


def test_failures_are_listed_and_only_they_are_fetched_again(pdfs):
    down = [True]
    pages = {"/files/1": lambda _: (500, "") if down else pdfs[1]}
    with journal(pdfs, pages=pages) as server:
        harvest(f"{server.url}/j/oai", "-o", "l.warc.gz", status=3)
        assert Path("l.failed.txt").read_text().endswith("/download/1/9\tHTTP 500\n")
        down.clear()
        server.log.clear()
        harvest(f"{server.url}/j/oai", "--cache", "l.warc.gz", "-o", "a.warc.gz")
    assert paths(server) == ["/files/1"]
    assert len(stored()) == 2


def test_robots_txt_is_obeyed_after_a_redirect_too(pdfs):
    with journal(pdfs, pages={"/robots.txt": "User-agent: *\nDisallow: /files/1"}) as server:
        said = harvest(f"{server.url}/j", "-o", "a.warc.gz").stderr
    assert "/files/1" not in paths(server)
    assert "robots.txt forbids it" in said


def test_an_unreadable_robots_txt_forbids_everything(pdfs):
    with journal(pdfs, pages={"/robots.txt": (500, "")}) as server:
        harvest(f"{server.url}/j", "-o", "a.warc.gz", status=1)
    assert paths(server) == []


def test_a_link_to_another_local_address_is_not_followed(pdfs):
    try:
        with serve(lambda _: pdfs[1], host="127.0.0.2") as private:
            away = {"/files/1": (302, "", {"Location": private.url})}
            with journal(pdfs, pages=away) as server:
                said = harvest(f"{server.url}/j", "-o", "a.warc.gz", status=3).stderr
    except OSError:
        pytest.skip("this system has only one loopback address")
    assert "private or local" in said
    assert private.log == []


def test_secrets_stay_out_of_the_archive(pdfs):
    def home(request):
        cookie = {"Set-Cookie": "session=0123456789abcdef0"}
        return 200, f"You are {request.headers['Authorization']}", cookie

    with journal(pdfs, pages={"/j": home}) as server:
        secret = "--header", "Authorization: Bearer my-own-secret", "--keep-cookies"
        harvest(f"{server.url}/j", "-o", "a.warc.gz", *secret)
    text = gzip.decompress(Path("a.warc.gz").read_bytes())
    assert b"You are Bearer" in text
    assert b"my-own-secret" not in text and b"0123456789abcdef0" not in text


def listing(*numbers, more=""):
    return "".join(f'<h2 class="t"><a href="/a/{n}#top">x</a></h2>' for n in numbers) + more


@pytest.mark.parametrize(
    ("section", "asked", "found"),
    [
        ("{url: 'URL/p/{page}'}", "/p/1 /p/2 /p/3", "1 2 3"),
        ("{url: 'URL/p/{page}', last_page: 2, backwards: true}", "/p/2 /p/1", "3 1 2"),
        ("{url: URL/p/1, next_page: '//a[@rel=\"next\"]/@href'}", "/p/1 /p/2", "1 2 3"),
        ("{url: 'URL/{year}/{month:02}', backwards: true}", "/2020/02 /2020/01", "4"),
        ("{url: 'URL/d/{day}/{page}'}", "/d/31/1 /d/31/2 /d/1/1", "5"),
        ("{url: URL/p/1, links: 'python:last'}", "/p/1", "2"),
    ],
)
def test_kinds_of_paging(section, asked, found):
    pages = {
        "/p/1": listing(1, 2, more='<a rel="next" href="2">on</a>'),
        "/p/2": listing(3, more='<a rel="next" href="1">round</a>'),
        "/p/3": listing(3),
        "/2020/01": listing(4),
        "/d/31/1": listing(5),
    }
    Path("own.py").write_text("def last(page, url):\n    return page.xpath('//h2/a/@href')[-1:]")
    with site(pages) as server:
        text = f"links: h2.t\nsince: 2020-01-31\nuntil: 2020-02-01\nsections:\n- {section}"
        Path("s.yaml").write_text(text.replace("URL", server.url))
        listed = harvest("s.yaml", "--only", "archive", "--functions", "own.py").stdout
    assert paths(server) == asked.split()
    assert listed.split() == [f"{server.url}/a/{number}" for number in found.split()]


def test_an_html_article_of_two_pages():
    def page(text, more=""):
        body = f'<div id="text">{text}<p class="ad">Buy (Ad 1999)</p></div>'
        return f"<nav>Menu</nav><h1>On Veils</h1><b>Iris Vale</b><i>2010</i>{body}{more}"

    pages = {
        "/": listing(1, 2, 3),
        "/a/1": page("<p>It is só (Rawls 1971).</p>", '<a class="on" href="?p=2">2</a>'),
        "/a/1?p=2": page(f"<p>Rawls (1971) agrees.</p><h2>References</h2><p>{ENTRY}</p>"),
    }
    with site(pages) as server:
        Path("known.txt").write_text(f"{server.url}/a/2\n")
        Path("s.yaml").write_text(
            f"sections: [{{url: '{server.url}/'}}]\nlinks: h2 a\nknown_urls: known.txt\n"
            f"bad_urls: ['{server.url}/a/3']\narticle: {{next_page: a.on, text: '#text', "
            "remove: .ad, title: h1, author: b, date: i}"
        )
        harvest("s.yaml")
    assert paths(server) == ["/", "/a/1", "/a/1?p=2"]
    run("text", "s.warc.gz", "--out", "texts")
    [text] = (file.read_text("utf-8") for file in Path("texts").iterdir())
    assert "It is só" in text and "Menu" not in text and "Buy" not in text
    run("ingest", "s.warc.gz", "--jobs", 1)
    assert edges() == [("Vale 2010", "Rawls 1971", "2")]
    shown = harvest("s.yaml", "--check", "--cache", "s.warc.gz").stdout
    assert f"{server.url}/a/1\ttitle\tOn Veils\n" in shown


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no sections"),
        ("sections: [{url: 'URL'}]", "section 1 needs links"),
        ("link: a\nsections: [{url: 'URL'}]", "unknown field `link`"),
        ("links: a\nlinks: b\nsections: [{url: 'URL'}]", "links is given twice"),
        ("links: 'a['\nsections: [{url: 'URL'}]", "neither a CSS selector nor XPath"),
        ("links: a\nsections: [{url: 'URL/{page.real}'}]", "is not one of"),
        ("links: a\nsections: [{url: 'URL/{year}'}]", "needs since"),
        ("links: a\nsince: 01/02/2004\nsections: [{url: 'URL'}]", "is not a date"),
        ("links: 'python:f'\nsections: [{url: 'URL'}]", "needs --functions"),
        ("links: [", "line 1"),
    ],
)
def test_a_wrong_description_is_refused_before_any_request(text, message):
    with site({}) as server:
        Path("s.yaml").write_text(text.replace("URL", server.url))
        said = harvest("s.yaml", status=1).stderr
    assert "s.yaml" in said and message in said
    assert server.log == []


def test_warc_commands(pdfs):
    with journal(pdfs) as server:
        page, file = f"{server.url}/j/article/view/1", f"{server.url}/j/article/download/1/9"
        run("warc", "download", "a.warc", f"{server.url}/j", page, file, "--rate", 1000)
    assert f"{file}\t302\ttext/html" in run("warc", "list", "a.warc").stdout
    assert run("warc", "cat", "a.warc", file).stdout_bytes == pdfs[1]
    assert len(run("warc", "sample", "a.warc", "-n", 2, "--out", "s").stdout.splitlines()) == 2
    assert len(list(Path("s").iterdir())) == 2
    assert [(m.kind, m.identity.key) for m in stored("a.warc")] == [("pdf", "Okafor 2006")]
    Path("b.warc").write_bytes(Path("a.warc").read_bytes().replace(b"Marta", b"Marty"))
    assert "digest" in run("warc", "validate", "b.warc", status=1).stderr


@pytest.mark.parametrize("name", ["l.warc", "l.warc.gz"])
def test_a_warc_that_was_cut_short_is_reported_and_still_serves_as_a_cache(pdfs, name):
    with journal(pdfs) as server:
        harvest(f"{server.url}/j", "-o", name, "--concurrency", 1)
        Path(name).write_bytes(Path(name).read_bytes()[:-3000])
        assert "cut short" in run("warc", "validate", name, status=1).stderr
        server.log.clear()
        harvest(f"{server.url}/j", "--cache", name, "-o", "a.warc.gz")
    assert paths(server) == ["/files/2"]
    assert [member.data for member in stored()] == [pdfs[1], pdfs[2]]
