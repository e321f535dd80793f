// The PART_OF edges. Those that bibgraph makes are marked `derived`.

// [chapters] The works that name one of these as their container, or are linked to it.
UNWIND $rows AS id
MATCH (volume:Publication {bibgraph_id: id})
WITH volume.bibgraph_book AS title WHERE title IS NOT NULL
MATCH (chapter:Publication {bibgraph_in: title}) RETURN chapter.bibgraph_id AS chapter
UNION
UNWIND $rows AS id
MATCH (:Publication {bibgraph_id: id})<-[r:PART_OF]-(chapter:Publication) WHERE r.derived
RETURN chapter.bibgraph_id AS chapter

// [candidates] The books whose title is that of these works' containers.
UNWIND $rows AS id
MATCH (chapter:Publication {bibgraph_id: id})
WITH id, chapter.work AS work, chapter.bibgraph_in AS title WHERE title IS NOT NULL
MATCH (volume:Publication {bibgraph_book: title})
RETURN id, work, volume.bibgraph_id, volume.work

// [stored]
UNWIND $rows AS id
MATCH (:Publication {bibgraph_id: id})-[r:PART_OF]->(volume:Publication) WHERE r.derived
RETURN id, volume.bibgraph_id

// [unlink]
UNWIND $rows AS id
MATCH (:Publication {bibgraph_id: id})-[r:PART_OF]->(:Publication) WHERE r.derived DELETE r
