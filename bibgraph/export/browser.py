"""Favourites and a style sheet to drop onto Neo4j Browser."""

from importlib.resources import files
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from bibgraph.export import Exported
from bibgraph.files import write_together
from bibgraph.graph.queries import saved_queries


def write_browser(folder: Path, force: bool = False) -> Exported:
    favourites, style = folder / "favourites.zip", folder / "style.grass"
    with write_together([favourites, style], "wb", force=force) as (file, style_file):
        with ZipFile(file, "w") as archive:
            for saved in saved_queries().values():
                archive.writestr(ZipInfo(f"bibgraph/{saved.name}.cypher"), saved.text)
        style_file.write((files(__package__) / style.name).read_bytes())
    return Exported([favourites, style], f"{len(saved_queries())} favourites and a style")
