"""Banzai's forms."""
