// What is still to be derived.

// [add]
UNWIND $rows AS row
CREATE (:Task {bibgraph_id: row.id, stage: row.stage, subjects: row.subjects})

// [stages]
MATCH (t:Task) WHERE t.bibgraph_id IS NOT NULL RETURN DISTINCT t.stage

// [read]
MATCH (t:Task {stage: $stage}) WHERE t.bibgraph_id IS NOT NULL RETURN t.bibgraph_id, t.subjects

// [delete]
UNWIND $rows AS id
MATCH (t:Task {bibgraph_id: id}) DELETE t

// [clear]
MATCH (t:Task) WHERE t.bibgraph_id IS NOT NULL DELETE t
