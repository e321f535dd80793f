// An abridged reference names its source, so author and year alone do not make it another work.
WHEN a.form = 'abridged' AND (b.has_title OR b.has_container)
THEN 'none'
