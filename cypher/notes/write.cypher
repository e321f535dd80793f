// Showing notes in the graph. A property that is set to null is removed.

// [set_on_node]
MATCH (n) WHERE elementId(n) = $element SET n += $properties

// [set_on_edge]
MATCH (a) WHERE elementId(a) = $one
MATCH (a)-[r]->() WHERE elementId(r) = $element SET r += $properties

// [add_label]
MATCH (n) WHERE elementId(n) = $element SET n:$($label)

// [remove_label]
MATCH (n) WHERE elementId(n) = $element REMOVE n:$($label)

// [create_node]
CREATE (n:$($label)) SET n += $properties RETURN elementId(n)

// [delete_node]
MATCH (n) WHERE elementId(n) = $element DETACH DELETE n

// [delete_lone_node] A user's node stays while anything is linked to it.
MATCH (n) WHERE elementId(n) = $element AND COUNT { (n)--() } = 0 DELETE n

// [create_edge]
MATCH (a) WHERE elementId(a) = $one
MATCH (b) WHERE elementId(b) = $other
CREATE (a)-[r:$($type)]->(b) SET r += $properties

// [delete_edge]
MATCH (a) WHERE elementId(a) = $one
MATCH (a)-[r]->() WHERE elementId(r) = $element DELETE r
