"""What was read, and where: files, documents, spellings and journals."""
