// Journals and their metrics, as imported.

// [all]
MATCH (j:Journal) WHERE j.bibgraph_id IS NOT NULL
RETURN j.bibgraph_id AS bibgraph_id, j.name AS name, j.title_key AS title_key, j.issn AS issn,
       j.eissn AS eissn, j.citescore AS citescore, j.sjr AS sjr, j.quartile AS quartile,
       j.year AS year, j.publisher AS publisher
ORDER BY bibgraph_id

// [save]
UNWIND $rows AS row
WITH row, row.bibgraph_id AS id
MERGE (j:Journal {bibgraph_id: id})
SET j.name = row.name, j.title_key = row.title_key, j.issn = row.issn, j.eissn = row.eissn,
    j.citescore = row.citescore, j.sjr = row.sjr, j.quartile = row.quartile, j.year = row.year,
    j.publisher = row.publisher
