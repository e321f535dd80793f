// PubMed, Semantic Scholar, OpenAlex or DBLP gives both the same id.
MATCH (a:Variant)-[r:RESEMBLES {verdict: 'open'}]->(b:Variant)
// Neo4j: USING INDEX r:RESEMBLES(verdict)
WHERE a.catalogue = b.catalogue
SET r.verdict = 'join', r.rule = $rule
