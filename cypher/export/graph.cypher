// What exports read.

// [works] Every work, with the attributes that graph exports carry.
MATCH (p:Publication)
WHERE p.bibgraph_id IS NOT NULL
RETURN p.key AS key, p.title AS title, p.authors AS authors, p.year AS year,
       p.in_corpus AS in_corpus, p.container AS container, p.doi AS doi

// [journal_scores] The works of each journal that has metrics.
MATCH (p:Publication)-[:PUBLISHED_IN]->(j:Journal)
WHERE p.bibgraph_id IS NOT NULL AND j.bibgraph_id IS NOT NULL
RETURN j.bibgraph_id AS journal, j.citescore AS citescore, j.sjr AS sjr, collect(p.key) AS works

// [citations] Every citation. One row a citing work travels much faster than one row an edge.
MATCH (a:Publication)-[c:CITES]->(b:Publication)
WHERE a.bibgraph_id IS NOT NULL AND b.bibgraph_id IS NOT NULL AND c.weight > 0
RETURN a.key AS key, collect(b.key) AS works, collect(c.weight) AS weights,
       collect(coalesce(c.count, 0)) AS counts

// [volumes] Every chapter whose volume is in the graph.
MATCH (chapter:Publication)-[:PART_OF]->(volume:Publication)
WHERE chapter.bibgraph_id IS NOT NULL AND volume.bibgraph_id IS NOT NULL
RETURN chapter.key, volume.key

// [people] Every author, with their works.
MATCH (person:Person)-[:AUTHORED]->(p:Publication)
WHERE person.bibgraph_id IS NOT NULL AND p.bibgraph_id IS NOT NULL
RETURN person.bibgraph_id AS id, person.name AS name, collect(DISTINCT p.key) AS works

// [descriptions] The full description, as JSON, of the works with these keys.
UNWIND $keys AS key
MATCH (p:Publication {key: key})
WHERE p.bibgraph_id IS NOT NULL
RETURN p.key AS key, p.work AS work

// [sentences] The sentences in which the works with these keys cite others.
UNWIND $keys AS key
MATCH (a:Publication {key: key})
WHERE a.bibgraph_id IS NOT NULL
MATCH (a)-[c:CITES]->(b:Publication)
WHERE c.derived AND size(c.sentences) > 0
RETURN a.key, b.key, c.sentences, c.pages

// [passages] The places that are cited in the works with these keys.
UNWIND $keys AS key
MATCH (b:Publication {key: key})
WHERE b.bibgraph_id IS NOT NULL
MATCH (a:Publication)-[c:CITES]->(b)
WHERE c.derived AND c.passages IS NOT NULL
RETURN b.key, a.key, c.passages, c.passage_ranks,
       CASE WHEN size(b.years) > 1 AND b.kind <> 'classic' THEN c.passage_editions END
