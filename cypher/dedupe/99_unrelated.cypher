// No rule has anything to say about these pairs.
MATCH (:Variant)-[r:RESEMBLES {verdict: 'open'}]->(:Variant)
DELETE r
