"""What players write and photograph of their battles."""
