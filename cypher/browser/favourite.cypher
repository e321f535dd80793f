// The parts of a favourite that takes keys. graph/queries/favourites.py fills in the <blanks>.

// [find] Capitals, accents and punctuation do not count, and a surname will do.
CALL (<typed>) {
  WITH trim(toLower(<typed>)) AS small
  WITH small, reduce(text = small, pair IN split('<letters>', ' ') |
    replace(text, left(pair, 1), substring(pair, 1))) AS plain
  WITH small, reduce(text = ' ', letter IN split(plain, '') | text + CASE
    WHEN NOT 'abcdefghijklmnopqrstuvwxyz0123456789' CONTAINS letter THEN ' '
    WHEN letter = 'e' AND right(text, 1) IN ['a', 'o', 'u'] THEN '' ELSE letter END) AS spaced
  WITH small, replace(replace(spaced, ' and ', ' '), ' ', '') AS loose
  OPTIONAL MATCH (work:Publication)
  WHERE small <> '' AND work.bibgraph_id IS NOT NULL AND (toLower(work.key) STARTS WITH small
    OR (loose <> '' AND work.bibgraph_key_loose STARTS WITH loose
      AND substring(work.bibgraph_key_loose, size(loose)) =~ '([0-9].*)?'))
  WITH small, work.key AS key
  ORDER BY work.bibgraph_key_loose = loose DESC, work.cited_by DESC, work.key LIMIT 1
  RETURN CASE WHEN small = '' THEN '' ELSE key END AS <found>
}

// [answer] The answer, or a row that says that there is no such work.
WITH <renamed>
CALL (<variables>) {
  WITH <keys> WHERE <all_found>
<query>
  UNION ALL
  WITH <missing> AS missing WHERE missing IS NOT NULL
  RETURN 'No work has the key "' + missing + '".' AS <message_row>
}
RETURN <columns>
