"""The limits that keep one visitor from using up the server. docs/security.md lists them."""
