import django.db.models.deletion
from django.db import migrations, models

import core.accounts.models
import core.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0003_submission"),
    ]

    operations = [
        migrations.CreateModel(
            name="Club",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=core.accounts.models.new_token,
                        max_length=32,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("zone", models.CharField(default="UTC", max_length=64)),
                (
                    "invitation_key",
                    models.CharField(default=core.accounts.models.new_token, max_length=32, unique=True),
                ),
                ("is_open", models.BooleanField(default=False)),
                ("is_silent", models.BooleanField(default=True)),
                ("catalogue_key", models.CharField(blank=True, max_length=32)),
                ("created", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Meeting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("starts", models.DateTimeField()),
                ("cancelled", models.BooleanField(default=False)),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="meetings",
                        to="club.club",
                    ),
                ),
            ],
            options={
                "ordering": ["starts"],
            },
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=40)),
                ("crest", models.CharField(default="sun", max_length=20)),
                ("is_organiser", models.BooleanField(default=False)),
                ("comes", models.CharField(default="always", max_length=10)),
                ("discord_id", models.CharField(blank=True, max_length=22)),
                (
                    "calendar_key",
                    models.CharField(default=core.accounts.models.new_token, max_length=32, unique=True),
                ),
                ("joined", models.DateTimeField(auto_now_add=True)),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="club.club",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="accounts.player",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Reply",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("coming", models.BooleanField()),
                (
                    "meeting",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="replies",
                        to="club.meeting",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="replies", to="club.member"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=64)),
                ("kind", models.CharField(max_length=20)),
                ("occasion", core.fields.MessageField(blank=True, null=True)),
                ("clan", models.TextField(blank=True)),
                ("side", models.PositiveSmallIntegerField()),
                ("outcome", models.CharField(max_length=5)),
                ("name", models.CharField(blank=True, max_length=40)),
                ("played", models.DateTimeField()),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="club.club",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="accounts.player",
                    ),
                ),
            ],
            options={
                "ordering": ["-played", "key", "side", "id"],
            },
        ),
        migrations.CreateModel(
            name="Series",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("repeat", models.CharField(max_length=12)),
                ("first", models.DateField()),
                ("at", models.TimeField()),
                ("made_until", models.DateField(db_index=True)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="series", to="club.club"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="meeting",
            name="series",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="meetings",
                to="club.series",
            ),
        ),
        migrations.CreateModel(
            name="Title",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=10)),
                ("campaign_key", models.CharField(db_index=True, max_length=32)),
                ("campaign_name", models.TextField()),
                ("clan", models.TextField()),
                ("name", models.CharField(blank=True, max_length=40)),
                ("by_computer", models.BooleanField(default=False)),
                ("won", models.DateTimeField()),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="titles", to="club.club"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="accounts.player",
                    ),
                ),
            ],
            options={
                "ordering": ["-won", "id"],
            },
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("club", "player"), name="one_membership_a_club"),
        ),
        migrations.AddConstraint(
            model_name="reply",
            constraint=models.UniqueConstraint(fields=("meeting", "member"), name="one_reply_a_meeting"),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(fields=["club", "key"], name="results_by_game"),
        ),
        migrations.AddIndex(
            model_name="meeting",
            index=models.Index(fields=["club", "starts"], name="meetings_by_date"),
        ),
    ]
