"""Army lists as files."""

from armies.formats.list_file import ListFile, Unreadable
from armies.formats.reading import read_list, review_list
from armies.formats.writing import FORMATS, check_fits, write_json
from core.text.messages import register_messages

__all__ = ["FORMATS", "ListFile", "Unreadable", "check_fits", "read_list", "review_list", "write_json"]

register_messages("list", __name__)
