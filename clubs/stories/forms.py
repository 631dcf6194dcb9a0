from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from clubs.fields import Paragraphs
from clubs.stories import services
from clubs.stories.models import LONGEST_TEXT, Story, stamp_of
from clubs.stories.services import Byline, ChangedElsewhere


class StoryForm(forms.Form):
    """The text. Photos come beside it, and are judged one by one, so that a bad one costs nothing else."""

    text = Paragraphs(
        label=_("What happened?"),
        required=False,
        max_length=LONGEST_TEXT,
        widget=forms.Textarea({"rows": 4}),
        error_messages={
            "max_length": _("A story may have %(limit_value)s characters, and this has %(show_value)s.")
        },
    )
    shown = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, story: Story | None, data: Any = None, files: Any = None) -> None:
        text = story.text if story else ""
        super().__init__(data, files, auto_id="story-%s", initial={"text": text, "shown": stamp_of(text)})
        self.story = story
        # With it, a browser would cut what is pasted without a word.
        del self.fields["text"].widget.attrs["maxlength"]

    def clean(self) -> None:
        if self.cleaned_data.get("text") == "" and not self.files and not self.story:
            self.add_error("text", _("Write a few words, or choose a photo."))

    def save(self, byline: Byline) -> list[str]:
        """Keeps all that is good, and returns what was wrong with the photos."""
        if self.is_valid():
            data = self.data = self.data.copy()  # type: ignore[attr-defined]
            try:
                services.write(byline, self.cleaned_data["text"], self.cleaned_data["shown"] or None)
                data["shown"] = stamp_of(self.cleaned_data["text"])
            except ChangedElsewhere:
                data["shown"] = ""
                self.add_error(
                    "text",
                    _("You have changed this story on another page. Save again to put this in its place."),
                )
        return services.add_photos(byline, self.files.getlist("photos")) if self.files else []
