import asyncio
import json
import time
from pathlib import Path

import pytest

from bibgraph import BibgraphError, Graph
from bibgraph.graph.dedupe import dedupe
from bibgraph.graph.evidence.enrichment import drop_orphans
from bibgraph.graph.evidence.load import load_records, remove
from bibgraph.graph.evidence.records import counts
from bibgraph.model import Name, Record, Reference, Work
from bibgraph.works.compare import same_work
from tests.servers import serve
from tests.web.commands import edges, rows, run
from tests.web.services import Network

SERVICES = ["semantic-scholar", "openalex"]
PAPER = """Fairness Among Strangers

Marta Okafor

2006

Justice needs a veil (Rawls 1971). Rawls (1971) says why, and others doubt it (Rawls 1971).

References

Rawls, J. 1971. A Theory of Justice. Cambridge: Harvard University Press.
"""
DESCRIBED = {
    0: (["Marta Okafor"], 2006, "Fairness Among Strangers"),
    1: (["John Rawls"], 1971, "A Theory of Justice"),
    2: (["Robert Nozick"], 1974, "Anarchy, State, and Utopia"),
    3: (["Iris Vale"], 2010, "Strangers and justice again"),
    4: (["Henry Sidgwick"], 1874, "The Methods of Ethics"),
}


def debate():
    return Network({0: [1, 2], 1: [4], 2: [1], 3: [0], 4: []}, DESCRIBED)


def ask(command, server, *arguments, service="semantic-scholar", status=0):
    common = "--base-url", server.url, "--rate", 1000, "--service", service
    return run(command, *common, *arguments, status=status)


def crawl(server, *arguments, **how):
    result = ask("crawl", server, "--json", "out.json", *arguments, **how)
    found = json.loads(Path("out.json").read_text()) if result.exit_code != 1 else {}
    return {"said": result.stderr, **found}


def numbers(found):
    return sorted(int(name[1:]) for name in found["nodes"])


def served(network, service="semantic-scholar"):
    return serve(getattr(network, service.replace("-", "_")))


def ingest_paper(*store):
    Path("paper.txt").write_text(PAPER)
    Path("list.csv").write_text(
        "file,author,year,title\npaper,Marta Okafor,2006,Fairness Among Strangers"
    )
    run("ingest", "paper.txt", "--metadata", "list.csv", "--jobs", 1, *store)


@pytest.mark.parametrize("service", SERVICES)
def test_directions_and_limits(service):
    with served(debate(), service) as server:

        def found(*arguments):
            return numbers(crawl(server, "https://doi.org/10.5555/P0", *arguments, service=service))

        assert found() == [0, 1, 2, 3]
        assert found("--direction", "citations") == [0, 3]
        assert found("--direction", "references", "--depth", 2) == [0, 1, 2, 4]
        assert found("--depth", 2, "--since", 1972) == [0, 2, 3]
        assert found("-k", "justice theory", "-k", "UTOPIA") == [0, 1, 2]
        assert found("--max-papers", 2) == [0, 1]


@pytest.mark.parametrize("service", SERVICES)
def test_authors_as_seeds(service):
    with served(Network.random(30, 2), service) as server:
        found = crawl(server, "--author", 3, "--author", 4, "--depth", 0, service=service)
    assert numbers(found) == [3, 4, 13, 14, 23, 24]
    assert len(server.log) == 1


def test_the_json_file_is_citation_crawlers():
    with served(debate()) as server:
        found = crawl(server, "p2", "nonsense", "--direction", "references")
    assert found["edges"] == [["p2", "p1"]]
    assert found["nodes"]["p2"] == {
        "paperId": "p2",
        "dblp_key": "journals/x/P2",
        "title": "Anarchy, State, and Utopia",
        "title_hash": "anarchystateandutopia",
        "year": 1974,
        "doi": "10.5555/p2",
        "authors": [{"authorId": "20", "name": "Robert Nozick", "dblp_name": []}],
    }
    assert "Not found: nonsense" in found["said"]
    assert not Path(".bibgraph").exists()


def test_withheld_references_are_told_from_none():
    network = debate()
    network.withheld = {0}
    with served(network) as server:
        assert "withhold the references of 1 " in crawl(server, "p0", "p4")["said"]


def test_references_without_an_id_count_if_they_have_more_than_a_title():
    network = debate()

    def answer(request):
        papers = network.semantic_scholar(request)
        if "references." in request.query["fields"]:
            book = {"paperId": None, "title": "Leviathan", "authors": [{"name": "T. Hobbes"}]}
            papers[0]["references"] += [book, {"paperId": None, "title": "Table 2"}, None]
        return papers

    with serve(answer) as server:
        found = crawl(server, "p2", "--direction", "references")
    titles = {node["title"] for node in found["nodes"].values()}
    assert titles == {DESCRIBED[2][2], DESCRIBED[1][2], "Leviathan"}


@pytest.mark.parametrize("service", SERVICES)
def test_long_lists_are_paged(service):
    with served(Network({0: [], **{n: [0] for n in range(1, 1201)}}), service) as server:
        assert len(crawl(server, "10.5555/p0", service=service)["edges"]) == 1200


def test_a_batch_that_is_too_large_is_split():
    network = debate()
    network.largest_batch = 1
    with served(network) as server:
        assert len(crawl(server, "p0", "p1", "p2", "--direction", "references")["edges"]) == 4


@pytest.mark.parametrize("service", SERVICES)
def test_a_stopped_crawl_of_5000_papers_repeats_no_finished_request(service):
    network = Network.random(5000, 4)
    finished, down = [], [True]

    def answer(request):
        if down and len(finished) >= 14:
            return 503, {"message": "down"}
        finished.append((request.target, request.body))
        return getattr(network, service.replace("-", "_"))(request)

    arguments = ["10.5555/p0", "--direction", "references", "--depth", 99, "--max-papers", 5000]
    arguments += ["--retries", 0, "--max-errors", 1, "--concurrency", 1]
    with serve(answer) as server:
        assert "again" in crawl(server, *arguments, service=service, status=1)["said"]
        down.clear()
        found = crawl(server, *arguments, service=service)
    assert len(found["nodes"]) == 5000
    assert len(found["edges"]) == sum(map(len, network.cites.values()))
    assert len(set(finished)) == len(finished) < 500


def test_citations_are_kept_a_week_and_references_for_ever(monkeypatch):
    with served(debate()) as server:
        first = crawl(server, "p0")
        server.log.clear()
        crawl(server, "p0")
        assert server.log == []
        now = time.time()
        monkeypatch.setattr(time, "time", lambda: now + 8 * 24 * 3600)
        assert crawl(server, "p0", "--offline")["edges"] == first["edges"]
        assert server.log == []
        crawl(server, "p0")
        assert [r.query["fields"].partition(",")[0] for r in server.log] == ["citationCount"]
    assert "offline" in crawl(server, "p0", "--offline", "--depth", 2, status=3)["said"]


def test_the_key_is_sent_but_never_shown_or_stored(monkeypatch):
    monkeypatch.setenv("S2_API_KEY", "very-secret-key")
    with serve(lambda r: (403, {"message": f"bad key {r.headers['x-api-key']}"})) as server:
        said = crawl(server, "p0", status=1)["said"]
    assert "bad key ***" in said and "very-secret" not in said
    with served(debate()) as server:
        crawl(server, "p0")
    assert not any(b"very-secret" in f.read_bytes() for f in Path().rglob("*") if f.is_file())


def test_crawled_papers_join_those_that_were_read_and_leave_their_weights(target_args):
    ingest_paper(*target_args)
    with served(debate()) as server:
        ask("crawl", server, "--corpus", *target_args)
        ask("crawl", server, "--key", "okafor 2006", "--since", 1972, *target_args)
    assert edges(*target_args) == [
        ("Okafor 2006", "Nozick 1974", "1"),
        ("Okafor 2006", "Rawls 1971", "3"),
        ("Vale 2010", "Okafor 2006", "1"),
    ]
    found = rows(
        "MATCH (a:Person)-[:AUTHORED]->(p:Publication {key: 'Nozick 1974'})<-[c:CITES]-() "
        "RETURN a.authorId, p.paperId, p.dblp_key, p.doi, p.title_hash, c.origin",
        *target_args,
    )
    assert found == [
        ("20", "p2", "journals/x/P2", "10.5555/p2", "anarchystateandutopia", "semantic_scholar")
    ]


def test_the_corpus_authors_as_seeds():
    ingest_paper()
    network = Network({0: [], 1: [], 10: []}, DESCRIBED)
    with served(network, "openalex") as server:
        found = crawl(server, "--corpus-authors", "--depth", 0, service="openalex")
    assert numbers(found) == [0, 10]


def crossref(request):
    def item(doi, year, *names):
        authors = [dict(zip(("given", "family"), name.split(), strict=True)) for name in names]
        issued = {"date-parts": [[year]]}
        return {"DOI": doi, "title": ["A theory of justice"], "author": authors, "issued": issued}

    review = item("10.5555/review", 1971, "Ann Critic", "John Rawls")
    return {"message": {"items": [review, item("10.5555/P1", 1971, "John Rawls")]}}


@pytest.mark.parametrize("service", ["crossref", "openalex"])
def test_enrich_adds_a_doi_and_a_full_name(service):
    ingest_paper()
    with serve(crossref if service == "crossref" else debate().openalex) as server:
        ask("enrich", server, service=service)
    found = "MATCH (a:Person)-[:AUTHORED]->(p:Publication {key: 'Rawls 1971'}) RETURN a.name, p.doi"
    assert rows(found) == [("John Rawls", "10.5555/p1")]
    assert edges() == [("Okafor 2006", "Rawls 1971", "3")]


@pytest.mark.parametrize(
    ("name", "year", "title", "expected"),
    [
        (Name("von Fintel", "Kai"), 2001, "Counterfactuals, part I: a study", True),
        (Name("Fintel", "Kai von"), 2001, "Counterfactuals. Part I", True),
        (Name("von Fintel", "Mia"), 2001, "Counterfactuals, part I", False),
        (Name("von Fintel", "Kai"), 2002, "Counterfactuals, part I", False),
        (Name("von Fintel", "Kai"), 2001, "Counterfactuals, part II", False),
        (Name("Heim", "K."), 2001, "Counterfactuals, part I", False),
    ],
)
def test_author_title_and_year_must_all_agree(name, year, title, expected):
    ours = Work((Name("von Fintel", "K."),), 2001, "Counterfactuals, Part I")
    assert same_work(ours, Work((name,), year, title)) is expected


def test_a_look_up_goes_when_its_work_is_no_longer_cited(store):
    rawls = Work((Name("Rawls", "John"),), 1971, "A Theory of Justice")
    paper = Record("a.pdf", Work((Name("Vale"),), 2010), (Reference(rawls),))
    load_records(store, [paper, Record("crossref:10.5555/a#1", rawls, source="crossref")])
    dedupe(store)
    assert not drop_orphans(store)
    assert counts(store).documents == 2
    remove(store, ["a.pdf"])
    dedupe(store)
    drop_orphans(store)
    dedupe(store)
    assert counts(store).publications == 0


def test_the_api_crawls_and_enriches_even_inside_a_running_event_loop():
    ingest_paper()

    async def notebook_cell(url):
        how = {"service": "OpenAlex", "base_url": url, "rate": 1000}
        enriched = Graph().enrich(**how)
        return enriched, Graph().crawl(keys="Rawls 1971", direction="references", **how)

    with served(debate(), "openalex") as server:
        enriched, crawled = asyncio.run(notebook_cell(server.url))
    assert (enriched.enriched, crawled.papers, crawled.citations) == (2, 2, 1)
    assert ("Rawls 1971", "Sidgwick 1874", "1") in edges()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"service": "dblp"}, "semantic-scholar or openalex"),
        ({"direction": "up"}, "one of references, citations, both"),
        ({"speed": 2}, "no option 'speed'"),
        ({"rate": 0}, "above 0"),
    ],
)
def test_the_api_names_a_wrong_option(options, message):
    with pytest.raises(BibgraphError, match=message):
        Graph().crawl("10.5555/p0", offline=True, **options)


def test_an_id_that_openalex_has_merged_is_followed_or_counted():
    network = Network({0: [71, 72], 1: []}, DESCRIBED)

    def answer(request):
        if request.path == "/works/W71":
            return 301, {}, {"Location": "/works/W1"}
        return network.openalex(request)

    with serve(answer) as server:
        found = crawl(server, "W0", "--direction", "references", service="openalex")
    assert found["edges"] == [["W0", "W1"]]
    assert "merged or deleted 1 of the ids" in found["said"]


def test_a_run_that_cannot_fit_openalexs_budget_says_so_first(monkeypatch):
    ingest_paper()
    monkeypatch.setattr("bibgraph.web.crawl.openalex.DAILY_BUDGET", 15)
    spent = 429, {}, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": "40000"}
    with serve(lambda request: spent) as server:
        before, after = ask("enrich", server, service="openalex", status=1).stderr.split("Error")
    assert "needs about 20 credits" in before and "OPENALEX_API_KEY" in before
    assert "daily budget" in after
    monkeypatch.setenv("OPENALEX_API_KEY", "a-free-key")
    with served(debate(), "openalex") as server:
        assert "credits" not in ask("enrich", server, service="openalex").stderr
