import io
import sys
import zipfile
from datetime import date

import boto3
import fsspec
import pytest

from bibgraph import BibgraphError, Graph, extract_records
from bibgraph.sources.listing import Listing
from bibgraph.sources.location import Fetcher
from bibgraph.sources.pmc import BUCKET
from bibgraph.sources.remote import s3_objects
from bibgraph.sources.selection import Selection
from tests.aws import moto_server
from tests.pipeline.corpus import paper, weights

JATS = """<article><front><article-meta><title-group><article-title>{}</article-title></title-group>
</article-meta></front></article>"""


@pytest.fixture(scope="module")
def s3(tmp_path_factory):
    text = paper(tmp_path_factory.mktemp("s3") / "a.md", "Rawls 1971").read_bytes()
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        archive.writestr("z.md", text + b"\n")
    buckets = {
        "papers": {"new/a b.md": text, "new/sub/more.zip": zipped.getvalue(), "newer/c.md": text},
        BUCKET: {
            key: JATS.format(version)
            for version in ("PMC1.1", "PMC1.2", "PMC12.1")
            for key in (f"{version}/{version}.xml", f"{version}/f.jpg", f"metadata/{version}.json")
        },
    }
    with moto_server():
        client = boto3.client("s3")
        for bucket, objects in buckets.items():
            acl = "public-read" if bucket == BUCKET else "private"
            client.create_bucket(Bucket=bucket, ACL=acl)
            for key, body in objects.items():
                client.put_object(Bucket=bucket, Key=key, Body=body, ACL=acl)
        yield client


def listed(source, **selection):
    return [found.path for found in Listing([source], Selection(**selection), Fetcher())]


def test_listing_a_bucket(s3):
    plain, zipped = "s3://papers/new/a b.md", "s3://papers/new/sub/more.zip!/z.md"
    assert listed("s3://papers/new") == listed("s3://papers/new/") == [plain, zipped]
    assert listed("s3://papers/new", recursive=False) == listed(plain) == [plain]
    assert listed("s3://papers", match="zip") == [zipped]
    assert listed("s3://papers/new*/*.md") == [plain, "s3://papers/newer/c.md"]
    assert listed("s3://papers", since=date(2999, 1, 1)) == []
    for wrong in ("s3://papers/old", "s3://no-such-bucket"):
        with pytest.raises(BibgraphError, match=wrong):
            listed(wrong)


def test_a_listing_is_taken_page_by_page(s3):
    system, requests = fsspec.filesystem("s3"), []

    class OneAtATime:
        def call_s3(self, method, **request):
            requests.append(request)
            return system.call_s3(method, MaxKeys=1, **request)

    objects = s3_objects(OneAtATime(), "papers/")
    assert (next(objects)["name"], len(requests)) == ("papers/new/a b.md", 1)
    assert len(list(objects)) == 2


def test_unchanged_objects_are_not_fetched_again(s3, tmp_path, monkeypatch):
    graph = Graph(tmp_path)
    assert graph.ingest("s3://papers/new", jobs=1).documents == 2
    assert weights(graph) == [("Rawls 1971", 1)] * 2
    monkeypatch.delattr(Fetcher, "open")
    assert graph.ingest("s3://papers/new").files["unchanged"] == 2


def test_anonymous_requests_are_unsigned(s3):
    failures = {}
    assert not list(extract_records("s3://papers/newer", anonymous=True, failures=failures))
    assert list(failures) == ["s3://papers/newer/c.md"]


def test_pmc_by_id_and_by_date(s3):
    failures = {}
    records = extract_records("pmc:PMC1,12, pmc1.1,PMC9", jobs=1, failures=failures)
    assert [record.publication.title for record in records] == ["PMC1.2", "PMC12.1", "PMC1.1"]
    assert failures == {"pmc:PMC9": "it is not in PMC's open-access bucket"}
    assert listed("pmc:") == [f"s3://{BUCKET}/{v}/{v}.xml" for v in ("PMC1.1", "PMC1.2", "PMC12.1")]
    assert listed("pmc:", since=date(2999, 1, 1)) == []
    with pytest.raises(BibgraphError, match="not an id"):
        listed("pmc:cancer")


def test_any_fsspec_url():
    fsspec.filesystem("memory").pipe("/shelf/sub/a.md", b"text")
    assert listed("memory://shelf") == ["memory://shelf/sub/a.md"]


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "s3fs", None)
    monkeypatch.setattr(sys.modules["fsspec.registry"], "registry", {})
    with pytest.raises(BibgraphError, match=r'uv tool install "\.\[s3\]"'):
        listed("s3://papers")
