"""How many requests a crawl makes, against one for each paper, on a loopback stand-in."""

import argparse
import asyncio
import tempfile
from pathlib import Path

from bibgraph.web.client import Options
from bibgraph.web.crawl.openalex import OpenAlex
from bibgraph.web.crawl.semantic_scholar import SemanticScholar
from bibgraph.web.crawl.walk import Limits, Seeds, crawl
from tests.servers import serve
from tests.web.services import Network


async def measure(kind, url, limits):
    with tempfile.TemporaryDirectory() as cache:
        async with kind.open(Options(rate=1000), Path(cache), url) as service:
            return await crawl(service, Seeds(["10.5555/p0"]), limits)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--papers", type=int, default=5000)
    parser.add_argument("--references", type=int, default=25, help="of each paper")
    options = parser.parse_args()
    network = Network.random(options.papers, options.references)
    print(f"{'service':18}{'direction':12}{'papers':>8}{'edges':>9}{'requests':>10}{'a paper':>9}")
    for kind in (SemanticScholar, OpenAlex):
        for direction in ("references", "both"):
            limits = Limits(direction, depth=options.papers, max_papers=options.papers)
            with serve(getattr(network, kind.name)) as server:
                found = asyncio.run(measure(kind, server.url, limits))
            papers, requests = len(found.papers), len(server.log)
            print(
                f"{kind.name:18}{direction:12}{papers:8}{len(found.edges):9}"
                f"{requests:10}{requests / papers:9.3f}"
            )


if __name__ == "__main__":
    main()
