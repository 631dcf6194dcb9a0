"""Pieces that any page may use: links, QR codes, the glossary, form styling."""
