"""Benchmarks, run by scripts/bench against the real server."""

from sengoku import settings

# The reference view is written in Django's own template language.
settings.TEMPLATES.append({"BACKEND": "django.template.backends.django.DjangoTemplates"})
