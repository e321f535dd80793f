import pytest

from bibgraph.pipeline.reader import read_records
from bibgraph.settings import Settings


@pytest.mark.parametrize("name", ["van Eck, N.", "Moreau AB"])
def test_a_reference_with_a_thousand_authors_keeps_its_title(name):
    byline = ", ".join(["Abel, T.", *[name] * 1000, "& Zorn, M."])
    text = f"""See Abel et al. (2012) and Okin (1989).\n\n## References\n
{byline} (2012). Salt in old ink. Journal of Tides, 71, 1-29.\n
Okin, S. (1989). Justice, Gender, and the Family. New York: Basic Books.\n"""
    [record] = read_records(text.encode(), "a.md", Settings())
    first = record.references[0]
    assert (first.work.key, first.work.title, first.count) == (
        "Abel et al. 2012",
        "Salt in old ink",
        1,
    )
