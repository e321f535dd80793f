import gzip
import json

import pytest

from bibgraph import formats
from bibgraph.errors import UnreadableError
from bibgraph.read import packed
from bibgraph.web.grobid import read_with_grobid
from tests.servers import serve


def read(text, parser=None):
    data = text.encode() if isinstance(text, str) else text
    return list(formats.read(parser or formats.detect(data, "file"), data, "file"))


def counts(record):
    return {reference.work.key: reference.count for reference in record.references}


def jats(body, references=None, prolog=""):
    references = references or "".join(
        f'<ref id="r{n}"><label>{n}.</label><element-citation><name><surname>{name}</surname>'
        f"</name><source>Book</source><year>200{n}</year></element-citation></ref>"
        for n, name in enumerate(["Ames", "Bo", "Cole", "Dunn"], 1)
    )
    return (
        f"{prolog}<article><front><article-meta><title-group>"
        "<article-title>On <italic>V</italic>eils"
        "</article-title></title-group><contrib-group>"
        '<contrib contrib-type="author"><name><surname>'
        'Vale</surname></name></contrib><contrib contrib-type="editor"><name><surname>Ed</surname>'
        '</name></contrib></contrib-group><pub-date pub-type="epub"><year>2009</year></pub-date>'
        '<pub-date pub-type="ppub"><year>2010</year></pub-date></article-meta></front>'
        f"<body><p>{body}</p></body><back><ref-list>{references}</ref-list></back>"
        '<sub-article><p><xref rid="r1">1</xref></p></sub-article></article>'
    )


def xref(rid, text):
    return f'<xref ref-type="bibr" rid="{rid}">{text}</xref>'


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (f"[{xref('r1', 1)}–{xref('r4', 4)}]", [1, 1, 1, 1]),
        (f"{xref('r1', '[1]')}-{xref('r3', '[3]')}", [1, 1, 1, 0]),
        (f"{xref('r1', 1)}<sup>&#x2212;</sup>{xref('r3', 3)}", [1, 1, 1, 0]),
        (xref("r1", "1,2–4"), [1, 1, 1, 1]),
        (xref("r2 r3 r4", "2–4"), [0, 1, 1, 1]),
        (f"{xref('r1', 1)},{xref('r4', 4)} and {xref('r1', 1)}", [2, 0, 0, 1]),
        (f"{xref('r1', 'Ames 2001: 2–4')}–{xref('r4', 2004)}", [1, 0, 0, 1]),
        ('Figure <xref ref-type="fig" rid="f1">1</xref>', [0, 0, 0, 0]),
    ],
)
def test_jats_weights_come_from_links(body, expected):
    [record] = read(jats(body))
    assert (record.publication.key, record.publication.title) == ("Vale 2010", "On Veils")
    assert list(counts(record).values()) == expected


def test_jats_references_in_plain_text_or_in_two_forms_and_their_sentences():
    references = (
        '<ref id="a"><mixed-citation>Rawls, J. (1971). A Theory of Justice. Oxford: Clarendon.'
        '</mixed-citation></ref><ref id="b"><citation-alternatives><element-citation><collab>World '
        "Bank</collab><source>Report</source><year>2001</year></element-citation><mixed-citation>"
        "World Bank 2001</mixed-citation></citation-alternatives></ref>"
    )
    [record] = read(jats(f"Not here. As {xref('a', 'Rawls')} says. Nor here.", references))
    assert counts(record) == {"Rawls 1971": 1, "World Bank 2001": 0}
    assert record.references[0].mentions[0].sentence == "As Rawls says."


def test_jats_without_a_reference_list_is_read_from_its_notes():
    note = "John Rawls, <italic>A Theory of Justice</italic> (Oxford: Clarendon Press, 1971), 3."
    notes = f'<fn id="n1"><label>1</label><p>{note}</p></fn><fn id="n2"><p>Ibid., 7.</p></fn>'
    [record] = read(jats('So.<xref rid="n1">1</xref> And so.<xref rid="n2">2</xref>', notes))
    assert counts(record) == {"Rawls 1971": 2}


def test_entities_are_not_expanded_and_nothing_is_fetched(tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("SECRET")
    with serve(lambda _: "") as server:
        prolog = (
            f'<!DOCTYPE article SYSTEM "{server.url}/a.dtd" [<!ENTITY own "SECRET">'
            f'<!ENTITY file SYSTEM "{secret.as_uri()}">]>'
        )
        [record] = read(jats(f"&own; &file; {xref('r1', 1)}&ndash;{xref('r3', 3)}", prolog=prolog))
    assert "SECRET" not in repr(record)
    assert list(counts(record).values()) == [1, 1, 1, 0]
    assert server.log == []


def test_limits_and_damage(monkeypatch):
    assert read(jats("<p>" * 240 + "</p>" * 240))
    with pytest.raises(UnreadableError, match="nested more than 256"):
        read(jats("<p>" * 300 + "</p>" * 300))
    with pytest.raises(UnreadableError, match="not well-formed"):
        read(jats("text")[:-5])
    with pytest.raises(UnreadableError, match="holds no PubMed article"):
        read(jats("text"), "pubmed_xml")
    with pytest.raises(UnreadableError, match="damaged gzip"):
        read(gzip.compress(jats("text").encode())[:-20], "jats_xml")
    monkeypatch.setattr(packed, "MAX_GZIP_BYTES", 1 << 20)
    with pytest.raises(UnreadableError, match="more than 1 MB"):
        read(gzip.compress(jats(" " * (2 << 20)).encode()), "jats_xml")


def test_other_files_are_not_taken_for_these():
    for text in ("<html><article>Hi</article></html>", '{"name": "x"}', "Mail me @home{1}", ""):
        assert formats.detect(text.encode(), "file") is None


TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc>
<titleStmt><title>On Veils</title></titleStmt><publicationStmt><date when="2010-02"/>
</publicationStmt><sourceDesc><biblStruct><analytic><author><persName><surname>Vale</surname>
</persName></author><author><affiliation><orgName>Institute</orgName></affiliation></author>
</analytic></biblStruct></sourceDesc></fileDesc></teiHeader><text><body><p>
<ref type="bibr" target="#b0">Rawls</ref> <ref type="bibr" target="#b0">1971</ref>
<ref type="bibr">(Lost 1999)</ref></p></body><back><listBibl><biblStruct xml:id="b0"><monogr>
<title level="m">A Theory of Justice</title><author><persName><forename>J</forename>
<surname>Rawls</surname></persName></author><imprint><date when="1971"/></imprint></monogr>
</biblStruct></listBibl></back></text></TEI>"""


def test_tei():
    [record] = read(TEI)
    assert (record.publication.key, counts(record)) == ("Vale 2010", {"Rawls 1971": 2})
    assert [mention.text for mention in record.unresolved] == ["(Lost 1999)"]


def test_grobid_is_asked_again_when_busy_and_its_errors_are_passed_on():
    answers = iter([(503, ""), TEI, (500, "[NO_BLOCKS] no text")])
    with serve(lambda _: next(answers)) as server:
        record = read_with_grobid(f"{server.url}/api/", b"%PDF-1.4", "a.pdf")
        with pytest.raises(UnreadableError, match=r"500: \[NO_BLOCKS\]"):
            read_with_grobid(server.url, b"%PDF-1.4", "a.pdf")
    assert (record.path, record.source, counts(record)) == (
        "a.pdf",
        "grobid_pdf",
        {"Rawls 1971": 2},
    )
    assert server.log[0].path == "/api/processFulltextDocument"
    assert b'name="input"' in server.log[0].body and b"%PDF-1.4" in server.log[0].body


def test_elsevier_full_text():
    [record] = read(
        """<xocs:doc xmlns:xocs="x" xmlns:ce="c" xmlns:sb="s"><xocs:meta>
        <xocs:cover-date-year>2010</xocs:cover-date-year></xocs:meta><article><head>
        <ce:title>On Veils</ce:title><ce:author-group><ce:author><ce:surname>Vale</ce:surname>
        </ce:author></ce:author-group></head><ce:para>
        <ce:cross-refs refid="a b">both</ce:cross-refs>
        <ce:cross-ref refid="a">one</ce:cross-ref></ce:para><ce:bib-reference id="a"><sb:reference>
        <sb:contribution><sb:authors><sb:author><ce:surname>Ames</ce:surname></sb:author>
        </sb:authors></sb:contribution><sb:host><sb:date>2001</sb:date></sb:host></sb:reference>
        </ce:bib-reference><ce:bib-reference id="b"><ce:other-ref><ce:textref>Rawls, J. (1971).
        A Theory of Justice. Oxford.</ce:textref></ce:other-ref></ce:bib-reference></article>
        </xocs:doc>"""
    )
    assert (record.publication.key, record.publication.title) == ("Vale 2010", "On Veils")
    assert counts(record) == {"Ames 2001": 2, "Rawls 1971": 1}


def test_scopus_abstract():
    [record] = read(
        """<abstracts-retrieval-response><coredata><coverDate>2010-01-01</coverDate></coredata>
        <authors><author><surname>Vale</surname></author></authors><reference><ref-info>
        <ref-authors><author><surname>Ames</surname></author></ref-authors>
        <ref-publicationyear first="2001"/></ref-info></reference></abstracts-retrieval-response>"""
    )
    assert (record.publication.key, counts(record)) == ("Vale 2010", {"Ames 2001": 0})


def test_pubmed_has_many_articles_in_a_gzipped_file():
    articles = "".join(
        f"""<PubmedArticle><MedlineCitation><PMID>{n}</PMID><Article><Journal><JournalIssue><PubDate>
        <MedlineDate>200{n} Jan-Feb</MedlineDate></PubDate></JournalIssue></Journal><AuthorList>
        <Author><LastName>Vale</LastName></Author></AuthorList></Article></MedlineCitation>
        <PubmedData><ReferenceList><Reference><Citation>Some J. 1999 Jan;4(1):2-9</Citation>
        <ArticleIdList><ArticleId IdType="pubmed">77</ArticleId></ArticleIdList></Reference>
        </ReferenceList></PubmedData></PubmedArticle>"""
        for n in (1, 2)
    )
    records = read(gzip.compress(f"<PubmedArticleSet>{articles}</PubmedArticleSet>".encode()))
    assert [(r.item, r.publication.key) for r in records] == [(0, "Vale 2001"), (1, "Vale 2002")]
    cited = records[1].references[0].work
    assert (cited.authors, cited.container, cited.ids) == ((), "Some J", (("pmid", "77"),))


def test_pubmed_references_that_have_lost_their_punctuation():
    lost = [
        "Ames RT Studies of veils. Some J, 1981, 2, 78–80.",
        "Bolt AB, Cole D. Studies of masks. Some J 201168(2)3–9.",
    ]
    listed = "".join(f"<Reference><Citation>{raw}</Citation></Reference>" for raw in lost)
    [record] = read(f"<PubmedArticle>{listed}</PubmedArticle>")
    assert list(counts(record)) == ["Ames 1981", "Bolt & Cole 2011"]


def test_core_is_counted_from_its_text_or_else_listed():
    work = {"title": "On Veils", "authors": [{"name": "Vale, Iris"}], "yearPublished": 2010}
    work["references"] = [{"authors": ["J. Rawls"], "title": "Justice", "date": "1971"}]
    text = (
        "So (Rawls 1971).\n\nReferences\n\nRawls, J. 1971. A Theory of Justice. Oxford: Clarendon."
    )
    both = [work, {**work, "fullText": text}]
    for file in (json.dumps({"results": both}), "\n".join(map(json.dumps, both))):
        assert [counts(record) for record in read(file)] == [{"Rawls 1971": 0}, {"Rawls 1971": 1}]
    with pytest.raises(UnreadableError, match=r"not a CORE work.*authors"):
        read(json.dumps({**work, "authors": 3}))
