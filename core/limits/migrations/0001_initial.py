from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    operations = [
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("allowance", models.CharField(max_length=64)),
                ("expires", models.DateTimeField(db_index=True)),
            ],
            options={"indexes": [models.Index(fields=["allowance", "expires"], name="tally_by_allowance")]},
        ),
    ]
