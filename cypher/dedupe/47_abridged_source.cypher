// An article or chapter, which Web of Science cites by its journal or book alone.
WHEN r.abridges = 'source' AND r.same_year AND a.has_author AND r.volume >= 0
THEN 'fit'
