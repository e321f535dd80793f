// Linking publications to imported journals.

// [any]
MATCH (j:Journal) WHERE j.bibgraph_id IS NOT NULL RETURN j.bibgraph_id LIMIT 1

// [linkable]
MATCH (p:Publication)
WHERE p.bibgraph_id IS NOT NULL AND (p.issn IS NOT NULL OR p.bibgraph_container IS NOT NULL)
RETURN p.bibgraph_id

// [matches] The lowest rank wins: an ISSN is surer than a title.
UNWIND $rows AS id MATCH (p:Publication {bibgraph_id: id}) WITH id, p.issn AS issn
MATCH (j:Journal {issn: issn}) WHERE j.bibgraph_id IS NOT NULL
RETURN id, 1 AS rank, j.bibgraph_id AS journal
UNION ALL
UNWIND $rows AS id MATCH (p:Publication {bibgraph_id: id}) WITH id, p.issn AS issn
MATCH (j:Journal {eissn: issn}) WHERE j.bibgraph_id IS NOT NULL
RETURN id, 1 AS rank, j.bibgraph_id AS journal
UNION ALL
UNWIND $rows AS id MATCH (p:Publication {bibgraph_id: id}) WITH id, p.bibgraph_container AS title_key
MATCH (j:Journal {title_key: title_key}) WHERE j.bibgraph_id IS NOT NULL
RETURN id, 2 AS rank, j.bibgraph_id AS journal

// [unlink]
UNWIND $rows AS id
MATCH (:Publication {bibgraph_id: id})-[r:PUBLISHED_IN]->(:Journal) WHERE r.derived DELETE r
