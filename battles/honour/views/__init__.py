"""The pages of decks, and the army sheet."""
