"""The limits that keep one visitor from using up the server. docs/hosting/security.md lists them."""
