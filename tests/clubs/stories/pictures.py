"""Photos as phones make them, and files that are no photos."""

import io
import struct
import zlib

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

import clubs.stories.photos  # noqa: F401  It teaches Pillow HEIF.

RED, BLUE = (220, 30, 30), (30, 30, 220)
MAKER = "Kagami Camera"
VIDEO = b"\0\0\0\x14ftypqt  \0\0\0\0qt  " + bytes(200)
SVG = b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'


def written(image, kind="JPEG", **options):
    image.save(content := io.BytesIO(), kind, **options)
    return content.getvalue()


def sideways(kind="JPEG", size=(400, 300)):
    """Stored on its side, with a location. Upright, it is red above and blue below."""
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0] // 2, size[1]))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = 6, MAKER
    exif[ExifTags.IFD.GPSInfo] = {
        ExifTags.GPS.GPSLatitudeRef: "N",
        ExifTags.GPS.GPSLatitude: (35.0, 0.0, 41.0),
    }
    return written(image, kind, exif=exif.tobytes(), xmp=f"<x>{MAKER}</x>".encode(), comment=MAKER)


def plain(shade=0):
    return written(Image.new("RGB", (60, 40), (shade, 120, 60)), "PNG")


def bomb(side):
    """A small PNG that claims to be `side` pixels square."""
    content = bytearray(plain())
    content[16:24] = struct.pack(">II", side, side)
    content[29:33] = struct.pack(">I", zlib.crc32(content[12:29]))
    return bytes(content)


def upload(content, name="IMG_0001.JPG"):
    return SimpleUploadedFile(name, content)
