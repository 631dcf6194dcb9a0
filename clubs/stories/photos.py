"""Turns an uploaded photo into a small, upright picture that says nothing of where it was taken."""

import io
import mimetypes
import struct
import threading
from contextlib import suppress
from dataclasses import dataclass

from django.core.files.uploadedfile import UploadedFile
from django.template.defaultfilters import truncatechars
from django.utils.translation import gettext as _
from PIL import ExifTags, Image, ImageCms, JpegImagePlugin, PngImagePlugin, WebPImagePlugin  # noqa: F401
from pillow_heif import register_heif_opener

MB = 2**20
LARGEST_FILE = 30 * MB
# By format, since a pixel takes more memory in some: a JPEG can be decoded at an eighth of its size.
MEGAPIXELS = {"JPEG": 65, "HEIF": 50, "PNG": 25, "WEBP": 20}
# A progressive JPEG has about ten, and each is a pass over the whole picture.
MOST_SCANS = 200
MOST_BOXES = 20  # Of a HEIF file, before the one with its pixels.
# The longer side in pixels, and the most bytes.
FULL, SMALL = (1600, 270_000), (480, 30_000)
TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

register_heif_opener(depth_images=False, aux_images=False)
Image.MAX_IMAGE_PIXELS = None  # MEGAPIXELS is stricter, and its refusal gives the size.
# One at a time in a process, so that its memory is bounded by the largest photo.
_decoding = threading.Lock()


class BadPhoto(Exception):
    """Its argument is a sentence that names the file and the cause."""


@dataclass(frozen=True)
class Picture:
    full: bytes
    small: bytes
    width: int
    height: int


def name_of(file: UploadedFile) -> str:
    return str(truncatechars(file.name or "", 60))


def too_large() -> str:
    """The sentence has the field `name` still to fill, which a page's script does before it sends a file."""
    return _("%(name)s is over %(most)s MB, the most for a photo.") % {
        "name": "%(name)s",
        "most": LARGEST_FILE // MB,
    }


def read_photo(file: UploadedFile) -> Picture:
    named = {"name": name_of(file)}
    file.seek(0)
    kind = _format_of(file.read(16), file)
    if (file.size or 0) > LARGEST_FILE:
        raise BadPhoto(too_large() % named)
    with _decoding:
        try:
            image = _decode(file, kind)
        except BadPhoto:
            raise
        except Exception:  # Each decoder has errors of its own.
            raise BadPhoto(_("%(name)s is damaged or cut off. Try sending it again.") % named) from None
    full, size = _encode(image, *FULL)
    return Picture(full, _encode(image, *SMALL)[0], *size)


def _format_of(start: bytes, file: UploadedFile) -> str:
    """The first bytes decide. The name serves only to explain a refusal."""
    for kind in MEGAPIXELS:
        accepts = Image.OPEN[kind][1]
        if accepts and accepts(start) is True:
            return kind
    claimed = mimetypes.guess_type(file.name or "")[0] or ""
    if not start:
        refusal = _("%(name)s is empty. If it is kept in the cloud, download it first.")
    elif claimed.startswith("video/") or start[4:11] in (b"ftypqt ", b"ftypmp4", b"ftypiso"):
        refusal = _("%(name)s is a video. A story takes only photos.")
    elif claimed == "image/svg+xml":
        refusal = _("%(name)s is an SVG drawing. A story takes JPEG, HEIC, PNG or WebP photos.")
    else:
        refusal = _("%(name)s is not a JPEG, HEIC, PNG or WebP photo.")
    raise BadPhoto(refusal % {"name": name_of(file)})


def _decode(file: UploadedFile, kind: str) -> Image.Image:
    file.seek(0)
    content = file.read()
    image: Image.Image = Image.open(io.BytesIO(content), formats=[kind])
    if (megapixels := round(image.width * image.height / 1e6)) > MEGAPIXELS[kind]:
        raise BadPhoto(
            _("%(name)s has %(size)s megapixels, and the most for its kind is %(most)s. Send a smaller copy.")
            % {"name": name_of(file), "size": megapixels, "most": MEGAPIXELS[kind]}
        )
    if image.info.get("progressive") and content.count(b"\xff\xda") > MOST_SCANS:
        raise ValueError("Too many scans")
    if kind == "HEIF" and _is_cut_off(content):
        raise EOFError
    scale = min(1, FULL[0] / max(image.size))
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    image.draft(None, size)
    image.load()
    turn, profile = _turn(image), image.info.get("icc_profile")
    image = _scalable(image).resize(size, Image.Resampling.LANCZOS, reducing_gap=2)
    return _plain(image if turn is None else image.transpose(turn), profile)


def _is_cut_off(heif: bytes) -> bool:
    """A phone stores its picture as tiles, and libheif would leave the missing ones blank without a word."""
    end = 0
    for _box in range(MOST_BOXES):
        size, name = struct.unpack_from(">I4s", heif, end)
        end += struct.unpack_from(">Q", heif, end + 8)[0] if size == 1 else size
        if name == b"mdat" or end == len(heif):
            break
    return end > len(heif)


def _turn(image: Image.Image) -> Image.Transpose | None:
    with suppress(Exception):  # A photo with damaged EXIF is still a photo.
        return TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    return None


def _scalable(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # Sixteen bits of grey, which `convert` would clip to white.
        return image.point(lambda value: value / 256).convert("L")
    mode = "RGBA" if image.has_transparency_data else "CMYK" if image.mode == "CMYK" else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _plain(image: Image.Image, profile: bytes | None) -> Image.Image:
    """The pixels alone, in sRGB and on white. A new image has none of the old one's metadata."""
    mask = image.getchannel("A") if image.mode == "RGBA" else None
    if profile:
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode="RGB") or image
    plain = Image.new("RGB", image.size, "white")
    plain.paste(image.convert("RGB"), mask=mask)
    return plain


def _encode(image: Image.Image, side: int, most: int) -> tuple[bytes, tuple[int, int]]:
    """A picture that is too busy to fit in `most` bytes is made smaller until it does."""
    image = image.copy()
    while True:
        image.thumbnail((side, side), Image.Resampling.LANCZOS)
        image.save(written := io.BytesIO(), "WEBP", quality=72, method=2)
        if written.tell() <= most:
            return written.getvalue(), image.size
        side = int(max(image.size) * min(0.9, (most / written.tell()) ** 0.5))
