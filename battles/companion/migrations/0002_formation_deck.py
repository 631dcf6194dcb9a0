from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("honour", "0001_initial")]

    # The table keeps its name.
    operations = [
        migrations.AlterModelTable("KeptDeck", "honour_keptdeck"),
        migrations.RenameModel("KeptDeck", "FormationDeck"),
    ]
