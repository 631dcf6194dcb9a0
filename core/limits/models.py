from django.db import models


class Tally(models.Model):
    """One thing that an address made. Rows are added and never changed, so no request waits for another."""

    allowance = models.CharField(max_length=64)  # A keyed hash of the address and what was made.
    expires = models.DateTimeField(db_index=True)

    class Meta:
        indexes = (models.Index(fields=["allowance", "expires"], name="tally_by_allowance"),)
