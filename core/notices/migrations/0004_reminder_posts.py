from django.db import migrations, models

import core.notices.models


class Migration(migrations.Migration):
    dependencies = [("notices", "0003_topics")]

    operations = [
        migrations.AddField("post", "due", models.DateTimeField(blank=True, null=True)),
        migrations.AlterField("post", "notice", core.notices.models.NoticeField(blank=True, null=True)),
    ]
