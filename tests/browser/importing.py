def import_list(page, text):
    """Save a list by way of the import page, and end in its builder."""
    page.goto("/armies/import/")
    page.get_by_label("Paste a list").fill(text)
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Save this list").click()
    page.wait_for_url(lambda url: "/import/" not in url)
