"""A club's own catalogues: editing them in the browser, and sharing them."""
