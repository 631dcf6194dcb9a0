"""The pages that the engine does not provide."""
