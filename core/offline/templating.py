"""An error page has no request. Jinja2 then passes an undefined value, which has no headers."""

from core.offline import device
from core.ui.jinja import template_filter

template_filter(device.wants_copy)
template_filter(device.can_keep)
