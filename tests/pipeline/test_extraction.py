import json
import os
import subprocess
import sys
import time
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

import bibgraph
from bibgraph.limits import GB
from bibgraph.sources import location
from tests.pipeline.corpus import EXAMPLES, paper, run

PDF = (EXAMPLES / "corpus/bored-clerk.pdf").read_bytes()
LOCK = b"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O(%b)/U(%b)>>" % (b"o" * 32, b"u" * 32)


def test_bad_files_are_named_and_the_rest_is_printed_in_order(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    paper(tmp_path / "c/z.md", "Rawls 1971", "Rawls 1971")
    for name, data in {
        "Gödel’s paper.PDF": PDF,
        "cut.pdf": PDF[:300],
        "empty.pdf": b"",
        "locked.pdf": PDF.replace(b"/Root", LOCK + b"/Root"),
        "login.pdf": b"<html>Sign in</html>",
        "photo.png": b"\x89PNG",
    }.items():
        (tmp_path / "c" / name).write_bytes(data)
    result = run("extract", "c", "--format", "jsonl", "--jobs", 1, "--failed-list", "failed.txt")
    assert result.exit_code == 3
    records = [json.loads(line) for line in result.stdout.splitlines()]
    assert [os.path.basename(r["path"]) for r in records] == ["Gödel’s paper.PDF", "z.md"]
    assert [(r["key"], r["count"]) for r in records[1]["references"]] == [("Rawls 1971", 2)]
    failed = [line.split("\t") for line in (tmp_path / "failed.txt").read_text().splitlines()]
    assert [os.path.basename(path) for path, _ in failed] == [
        "cut.pdf",
        "empty.pdf",
        "locked.pdf",
        "login.pdf",
    ]
    assert "password" in failed[2][1]
    assert all(f"{path}: {cause}" in result.stderr for path, cause in failed)
    assert "Skipped 1 file" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["nowhere"], 1, "nowhere: no such file or folder"),
        ([".", "--match", "("], 2, "not a regular expression"),
        ([".", "--pages", "0"], 2, "pages count from 1"),
        ([".", "--box", "1,2"], 2, "LEFT,TOP,RIGHT,BOTTOM"),
        ([".", "--parser", "grobid_pdf"], 2, "needs --grobid"),
    ],
)
def test_wrong_usage(arguments, status, message):
    result = run("extract", *arguments)
    assert (result.exit_code, message in result.stderr) == (status, True)


def test_the_api_raises_unless_failures_are_collected(tmp_path):
    (tmp_path / "empty.pdf").touch()
    with pytest.raises(bibgraph.UnreadableError, match=r"empty\.pdf: the file is empty"):
        list(bibgraph.extract_records(tmp_path))
    failures = {}
    assert list(bibgraph.extract_records([tmp_path], failures=failures)) == []
    assert failures == {str(tmp_path / "empty.pdf"): "the file is empty"}


def test_settings_and_metadata_reach_the_record(tmp_path):
    (tmp_path / "clerk.pdf").write_bytes(PDF)
    library = tmp_path / "library.bib"
    library.write_text(
        "@article{x, author={Marsh, Ada}, year={1999}, title={Quills}, file={clerk.pdf}}"
    )
    (attached,) = bibgraph.extract_records(library, settings={"end": "What clerks did"})
    (matched,) = bibgraph.extract_records(tmp_path, metadata=library)
    assert attached.publication.key == matched.publication.key == "Marsh 1999"
    assert len(attached.references) < len(matched.references)


def test_requests_to_grobid_are_capped(tmp_path):
    busy, most = [], []

    class Grobid(BaseHTTPRequestHandler):
        def do_POST(self):
            busy.append(self.rfile.read(int(self.headers["Content-Length"])))
            time.sleep(0.1)
            most.append(len(busy))
            busy.pop()
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b'<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader/></TEI>')

    for number in range(6):
        (tmp_path / f"{number}.pdf").write_bytes(PDF)
    with ThreadingHTTPServer(("127.0.0.1", 0), Grobid) as server:
        Thread(target=server.serve_forever, args=(0.01,)).start()
        url = f"http://127.0.0.1:{server.server_port}"
        try:
            records = list(bibgraph.extract_records(tmp_path, grobid=url, grobid_concurrency=2))
        finally:
            server.shutdown()
    assert [record.source for record in records] == ["grobid_pdf"] * 6
    assert max(most) <= 2


@pytest.mark.skipif(sys.platform != "linux", reason="needs sparse files and a memory cap")
def test_a_huge_file_is_refused_unread_under_a_memory_cap(tmp_path):
    import resource

    for name, head in (("huge.pdf", PDF), ("lecture.mp4", b"")):
        (tmp_path / name).write_bytes(head)
        os.truncate(tmp_path / name, 5 * GB)
    result = subprocess.run(
        [sys.executable, "-m", "bibgraph", "extract", tmp_path],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (GB // 2, GB // 2)),
        capture_output=True,
        text=True,
    )
    assert result.returncode == 3
    assert "huge.pdf: it is larger than the limit of 4 GB" in result.stderr
    assert "Skipped 1 file" in result.stderr


def test_an_archive_may_not_expand_past_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(location, "MAX_EXPANDED_BYTES", 1000)
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("bomb.txt", " " * 100_000)
    with pytest.raises(bibgraph.UnreadableError, match=r"zip!/bomb\.txt: it is larger than"):
        list(bibgraph.extract_records(tmp_path))


@pytest.mark.parametrize("arguments", [["--help"], ["ingest", "--help"], ["extract", "--help"]])
def test_help_imports_nothing_heavy(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "bibgraph", *arguments]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in imported
    assert not imported & {"pandas", "neo4j", "kglite", "pypdfium2", "celery", "fsspec"}
