"""Ties notices to topics in place of campaigns, and stores what they say as data."""

import re
from typing import Any

from django.db import migrations, models
from django.db.models.functions import Concat

import core.fields
import core.notices.models


def unescaped(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text).replace("\N{ZERO WIDTH SPACE}", "")


def convert(apps: Any, schema_editor: Any) -> None:
    subscriptions, webhooks, posts, mails = (
        apps.get_model("notices", name).objects for name in ("Subscription", "Webhook", "Post", "Mail")
    )
    for rows in subscriptions, webhooks, posts:
        rows.update(topic=Concat(models.Value("campaign/"), "campaign_id"))
    for row in *subscriptions.exclude(trouble=""), *webhooks.exclude(trouble=""):
        row.error = {"code": "notices.verbatim", "params": {"text": row.trouble}}
        row.save()
    mails.filter(kind="waiting").update(kind="notice")
    for post in posts.all():
        # Of a long post's several rows, only the first has the title, and only the last has the link.
        lines = post.content.split("\n")
        subject = unescaped(lines.pop(0)[2:-2]) if lines[0].startswith("**") else ""
        path = f"/campaigns/{post.campaign_id}/" if lines and lines[-1].startswith("<") else ""
        post.notice = {
            "subject": subject,
            "lines": [*map(unescaped, lines[:-1] if path else lines)],
            "path": path,
        }
        post.save()
    schema_editor.connection.check_constraints()  # PostgreSQL alters no table whose checks are waiting.


class Migration(migrations.Migration):
    dependencies = [("notices", "0002_webhook_thread")]

    operations = [
        migrations.RenameModel("Asking", "ConfirmationRequest"),
        migrations.RenameModel("Letter", "Mail"),
        migrations.AlterField(
            "mail",
            "subscription",
            models.ForeignKey(
                "notices.subscription", models.CASCADE, related_name="mails", db_constraint=False
            ),
        ),
        migrations.AlterField(
            "mail",
            "kind",
            models.CharField(
                max_length=10,
                default="notice",
                choices=[("confirm", "Confirm"), ("notice", "Notice"), ("reminder", "Reminder")],
            ),
        ),
        migrations.AddField("mail", "notice", core.notices.models.NoticeField(null=True, blank=True)),
        migrations.AddField("post", "notice", core.notices.models.NoticeField(null=True)),
        migrations.AddField("post", "parts_sent", models.PositiveSmallIntegerField(default=0)),
        *(
            migrations.AddField(name, "topic", models.CharField(max_length=100, null=True))
            for name in ("subscription", "webhook", "post")
        ),
        *(
            migrations.AddField(name, "error", core.fields.MessageField(null=True, blank=True))
            for name in ("subscription", "webhook")
        ),
        migrations.RunPython(convert),
        *(migrations.RemoveField(name, "campaign_id") for name in ("subscription", "webhook", "post")),
        *(migrations.RemoveField(name, "trouble") for name in ("subscription", "webhook")),
        migrations.RemoveField("post", "content"),
        migrations.AlterField("post", "notice", core.notices.models.NoticeField()),
        migrations.AlterField("post", "topic", models.CharField(max_length=100, db_index=True)),
        migrations.AlterField("subscription", "topic", models.CharField(max_length=100, db_index=True)),
        migrations.AlterField("webhook", "topic", models.CharField(max_length=100, unique=True)),
    ]
