// Titles that differ in a pair of words such as "microeconomics" and "macroeconomics".
WHEN r.contrast
THEN 'apart'
