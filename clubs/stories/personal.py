"""A player's stories and photos, for their download."""

from clubs.stories.models import Story
from core.accounts.models import Player
from core.engine.personal import Files, file_name, to_json


def story_files(player: Player) -> Files:
    for number, story in enumerate(
        Story.objects.filter(author__player=player).select_related("author__club"), 1
    ):
        folder = f"stories/{file_name(number, story.city)}"
        about = {
            "club": story.author.club.name,
            "city": story.city,
            "raid": story.is_raid,
            "written": story.created,
        }
        yield f"{folder}/story.json", to_json(about | {"text": story.text})
        for place, content in enumerate(story.photos.values_list("full", flat=True), 1):
            yield f"{folder}/photo-{place}.webp", bytes(content)
