"""What `sengoku serve` does in the background."""

from django.conf import settings

from campaigns.deadlines import Timekeeper
from campaigns.notices import letters
from clubs import meetings
from core.notices import mail, posts
from core.runtime import clock
from core.runtime.jobs import Job
from sengoku.hosting.backups import automatic
from sengoku.personal import cleanup


def background_jobs() -> list[Job]:
    found = [
        Job("Watching the clock", clock.watch, rest=60),
        Job("Passing deadlines", Timekeeper().pass_deadlines, rest=2),
        Job("Posting to Discord", posts.send_due, rest=3),
        Job("Clearing what is abandoned", cleanup.clear, rest=6 * 60 * 60),
        Job("Adding repeated meetings", meetings.extend, rest=6 * 60 * 60),
        Job("The daily backup", automatic.daily, rest=600),
    ]
    if settings.SENDS_MAIL:
        found.append(Job("Telling of letters", letters.queue_due, rest=60))
        found.append(Job("Sending mail", mail.send_due, rest=3))
    return found
