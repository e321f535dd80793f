import io
import zipfile

import pytest

from bibgraph.errors import UnreadableError
from bibgraph.pipeline.reader import read_document, read_records
from bibgraph.settings import Settings

RAWLS = "John Rawls, A Theory of Justice (Oxford: Clarendon Press, 1971), 3."
PACKAGE = """<package xmlns="p" xmlns:dc="dc" xmlns:opf="p"><metadata><dc:title>On Veils</dc:title>
<dc:creator opf:role="trl">Piet Lind</dc:creator><dc:creator>Iris Vale</dc:creator>
<dc:date>2010-03-01</dc:date></metadata><manifest><item id="n" href="back/z.xhtml"/>
<item id="a" href="ch%201.xhtml"/><item id="b" href="ch2.xhtml"/></manifest>
<spine><itemref idref="a"/><itemref idref="b"/><itemref idref="n"/></spine></package>"""


def zipped(kind, parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in {"mimetype": f"application/{kind}", **parts}.items():
            archive.writestr(name, content)
    return file.getvalue()


def epub(first, second="", back="", **others):
    bodies = {"ch 1": first, "ch2": second, "back/z": back}
    page = '<?xml version="1.0"?><html><head><title/></head><body>{}</body></html>'
    parts = {f"text/{name}.xhtml": page.format(body) for name, body in bodies.items()}
    container = '<container><rootfile full-path="text/book.opf"/></container>'
    parts |= {"META-INF/container.xml": container, "text/book.opf": PACKAGE}
    return zipped("epub+zip", parts | {f"META-INF/{n}.xml": text for n, text in others.items()})


def odt(text, styles=""):
    content = f"""<o:document-content xmlns:o="o" xmlns:t="t"><o:automatic-styles>{styles}
    </o:automatic-styles><o:body><o:text>{text}</o:text></o:body></o:document-content>"""
    return zipped("vnd.oasis.opendocument.text", {"content.xml": content})


def note(text):
    body = f"<t:note-body><t:p>{text}</t:p></t:note-body>"
    return f"<t:note><t:note-citation>i</t:note-citation>{body}</t:note>"


def texts(data, zone):
    return [line.text for line in read_document(data, "download", Settings()).lines(zone)]


def test_an_epubs_notes_are_found_beside_the_text_and_in_a_later_file():
    data = epub(
        f"""<p>So it <span epub:type="pagebreak">7</span>is.<a epub:type="noteref" href="#n1">1</a>
        </p><aside epub:type="footnote" id="n1"><p>{RAWLS}</p></aside>""",
        '<p><a id="top"/>Again.<sup><a href="back/z.xhtml#n1">1</a></sup></p>',
        '<a id="n1"/><p>1. Ibid., 9.</p><p>Printed in Leiden.</p>',
    )
    assert texts(data, "body") == ["So it is.¹", "Again.²", "Printed in Leiden."]
    assert texts(data, "note") == [f"¹ {RAWLS}", "² Ibid., 9."]
    [record] = read_records(data, "book.epub", Settings())
    assert (record.source, record.publication.key) == ("epub", "Vale 2010")
    assert [(r.work.key, r.count) for r in record.references] == [("Rawls 1971", 2)]


def test_an_odts_notes_are_counted_and_its_comments_and_deletions_are_not():
    data = odt(
        f"""<t:tracked-changes><t:p>Struck out.</t:p></t:tracked-changes>
        <t:p>So<t:s/>it is.{note(RAWLS)}
        Again<o:annotation><t:p>Why?</t:p></o:annotation>.{note("Ibid.")}
        </t:p><t:p>Known.<t:span t:style-name="T1">12</t:span></t:p>
        <t:list t:style-name="L1"><t:list-item><t:p>First</t:p></t:list-item></t:list>""",
        """<t:style t:name="T1"><t:text-properties t:text-position="super 58%"/></t:style>
        <t:list-style t:name="L1"><t:list-level-style-number t:num-format="1" t:num-suffix="."/>
        </t:list-style>""",
    )
    assert texts(data, "body") == ["So it is.¹ Again.²", "Known.¹²", "1. First"]
    [record] = read_records(data, "draft.odt", Settings())
    assert [(r.work.key, r.count) for r in record.references] == [("Rawls 1971", 2)]


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (epub("", encryption='<e><CipherReference URI="text/ch2.xhtml"/></e>'), "a.epub", "DRM"),
        (zipped("epub+zip", {}), "a.epub", "no META-INF/container.xml"),
        (epub("<p>Text</p>")[:200], "a.epub", "damaged"),
        (b"<html>Sign in", "a.epub", "no EPUB file despite its name"),
        (zipped("x", {"META-INF/manifest.xml": "<encryption-data/>"}), "a.odt", "password"),
        (zipped("x", {}), "a.odt", "not an OpenDocument text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_says_why(data, name, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_document(data, name, Settings())
