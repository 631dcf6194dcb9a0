"""What a club tells the apps above it. Each is sent inside the transaction that makes the change."""

from django.dispatch import Signal

# With `club`: its meetings, or who attends them, may have changed.
meetings_changed = Signal()

# With `member`, whose row still exists: they leave, are removed, or are deleting their data.
member_leaving = Signal()
