from typing import Any

from django import forms


class Paragraphs(forms.CharField):
    def to_python(self, value: Any) -> str:
        """A browser sends a line break as two characters, and its writer counts one."""
        return "\n".join((super().to_python(value) or "").splitlines())
