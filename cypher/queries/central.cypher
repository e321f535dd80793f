// Central works: PageRank, betweenness and community
OPTIONAL MATCH (ranking:Ranking {bibgraph_id: 'ranking'})
WITH ranking, coalesce(ranking.works, ['Run this first: bibgraph query central --write']) AS works
UNWIND range(0, size(works) - 1) AS n
RETURN works[n] AS key, ranking.pageranks[n] AS pagerank,
       CASE WHEN ranking.betweennesses[n] >= 0 THEN ranking.betweennesses[n] END AS betweenness,
       ranking.communities[n] AS community, ranking.camps[n] AS camp
ORDER BY pagerank DESC, key
LIMIT 20 // top: how many rows
