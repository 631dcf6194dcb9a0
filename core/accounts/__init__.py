"""Who is asking: guests, accounts, and the guard on every view."""
