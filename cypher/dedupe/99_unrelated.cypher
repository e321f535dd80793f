// No rule has anything to say about these pairs.
MATCH (:Variant)-[r:RESEMBLES]->(:Variant) WHERE r.verdict IN ['open', 'unrelated']
DELETE r
