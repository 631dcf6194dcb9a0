"""`sengoku serve`, with one route more: the reference view."""

import sys

from sengoku import cli, settings

settings.ROOT_URLCONF = "benchmarks.reference"
# The reference is written in Django's own template language.
settings.TEMPLATES.append({"BACKEND": "django.template.backends.django.DjangoTemplates"})
sys.exit(cli.main(["serve", "--port", "0"]))
