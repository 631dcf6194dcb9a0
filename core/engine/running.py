"""TRANSITIONAL: the old name of `services`."""

import sys

from core.engine import endings, services
from core.engine.services import *  # noqa: F403
from core.text.messages import Message

services.abandon = endings.abandon
services.stop = lambda game, by, side, text: endings.stop(game, by, Message("old.abandoned", text=text), side)
sys.modules[__name__] = services
