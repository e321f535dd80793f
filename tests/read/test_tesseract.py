import os

import pytest

from bibgraph.read import tesseract


@pytest.mark.parametrize(
    ("variable", "folder"),
    [("ProgramFiles", "Tesseract-OCR"), ("LOCALAPPDATA", "Programs/Tesseract-OCR")],
)
def test_it_is_found_where_the_windows_installer_puts_it(tmp_path, monkeypatch, variable, folder):
    program = tmp_path / folder / ("tesseract.exe" if os.name == "nt" else "tesseract")
    program.parent.mkdir(parents=True)
    program.touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv(variable, str(tmp_path))
    assert program.samefile(tesseract.program())
