"""Notices on a topic that no app has registered, and the upgrade of those that were tied to campaigns."""

# ruff: noqa: F811

from datetime import timedelta

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from core.accounts.models import Player
from core.notices import discord, mail, posts, subscriptions, topics
from core.notices.models import Mail, Notice, Post, Subscription, Webhook
from core.text.messages import SENTENCES, Message
from tests.campaigns.test_notices_discord import URL, channel, heard  # noqa: F401
from tests.campaigns.test_notices_mail import link_in

TOPIC, SITE = "club/iga", "http://club.example"
NOTICE = Notice("Iga club", (Message("club.meeting", place="the *hall*"),), "/clubs/iga/")


@pytest.fixture(autouse=True)
def _sentences(monkeypatch):
    monkeypatch.setitem(SENTENCES, "club.meeting", "We meet in {place}.")


def test_any_topic_has_mail_that_is_worded_when_it_is_sent(owner, stranger, mailoutbox):
    subscriptions.subscribe(TOPIC, owner.player, "aiko@example.org", SITE)
    mail.queue(TOPIC, NOTICE)
    mail.send_due()
    (confirmation,) = mailoutbox
    assert "is confirmed" in stranger.post(link_in(confirmation), {"do": "confirm"}).text

    for topic in TOPIC, TOPIC, "club/koga":
        mail.queue(topic, NOTICE)
    SENTENCES["club.meeting"] = "Treffen in {place}."
    mail.send_due()
    assert [each.subject for each in mailoutbox[1:]] == ["Iga club"] * 2
    assert mailoutbox[1].body.startswith(f"Treffen in the *hall*.\n\n{SITE}/clubs/iga/\n")
    stranger.post(link_in(mailoutbox[1]), {"List-Unsubscribe": "One-Click"})
    assert not Subscription.objects.exists()


def test_any_topic_has_a_discord_channel(db, channel):
    posts.set_webhook(TOPIC, discord.path_of(URL), SITE)
    for topic in TOPIC, "club/koga":
        posts.queue(topic, NOTICE)
    (post,) = heard(channel)
    assert post["content"] == f"**Iga club**\nWe meet in the \\*hall\\*.\n<{SITE}/clubs/iga/>"
    assert not Post.objects.exists()


def test_a_long_post_goes_on_from_the_part_that_failed(db, channel):
    posts.set_webhook(TOPIC, discord.path_of(URL), SITE)
    posts.queue(TOPIC, Notice("Iga club", tuple(letter * 1500 for letter in "abc")))
    channel.answers += [(200, {}, "{}"), (502, {}, "")]
    assert [post["content"][-1] for post in heard(channel)] == ["a", "b"]
    Webhook.objects.update(free_at=timezone.now())
    assert [post["content"][-1] for post in heard(channel)] == ["b", "c"]


def test_a_forgotten_topic_leaves_nothing(owner):
    subscriptions.subscribe(TOPIC, owner.player, "aiko@example.org", SITE)
    posts.set_webhook(TOPIC, discord.path_of(URL), SITE)
    posts.queue(TOPIC, NOTICE)
    topics.forget(TOPIC)
    assert [model.objects.count() for model in (Subscription, Mail, Webhook, Post)] == [0] * 4


def test_no_migration_in_core_needs_an_app_above_it():
    found = MigrationLoader(None).disk_migrations.values()
    ours = [each for each in found if each.__module__.startswith("core.")]
    needed = {app for each in ours for app, _ in each.dependencies}
    assert "notices" in needed
    assert needed - {each.app_label for each in ours} == {"auth"}


def test_what_was_queued_for_a_campaign_outlasts_the_upgrade(db, channel, stranger):
    with connection.cursor() as cursor:
        tables = [name for name in connection.introspection.table_names() if name.startswith("notices_")]
        cursor.execute(f"DROP TABLE {', '.join(tables)}; DELETE FROM django_migrations WHERE app = 'notices'")
    old = MigrationExecutor(connection).migrate([("notices", "0002_webhook_thread")]).apps.get_model
    player, tomorrow = Player.objects.create(), timezone.now() + timedelta(days=1)
    subscription = old("notices.Subscription").objects.create(
        campaign_id="abc", player_id=player.pk, key="sent", confirmed=True, trouble="It failed."
    )
    subscription.letters.create(kind="reminder", due=tomorrow)
    old("notices.Webhook").objects.create(campaign_id="abc", path=discord.path_of(URL), origin=SITE)
    parts = [
        f"**{discord.escaped('*Kyoto*')}**\n{discord.escaped('Oda (@all) marches.')}",
        f"Waiting for Mori.\n<{SITE}/campaigns/abc/>",
    ]
    for content in parts:
        old("notices.Post").objects.create(campaign_id="abc", content=content)
    connection.check_constraints()

    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes("notices"))
    assert [post["content"] for post in heard(channel)] == parts
    found = Mail.objects.get(kind="reminder", due=tomorrow).subscription
    assert (found.topic, str(found.error)) == ("campaign/abc", "It failed.")
    assert "Your address is confirmed" in stranger.get("/mail/sent/").text
