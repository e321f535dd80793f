// No rule has anything to say about these pairs.
MATCH ()-[r:RESEMBLES {verdict: 'open'}]->()
DELETE r
