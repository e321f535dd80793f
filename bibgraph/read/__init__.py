"""Bytes to Document: PDF engines, page layout, OCR and plain text."""
