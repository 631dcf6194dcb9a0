import io
import random

import pytest
from PIL import Image, ImageCms

from clubs.stories.photos import BadPhoto, read_photo
from tests.clubs.stories.pictures import BLUE, MAKER, RED, SVG, VIDEO, bomb, sideways, upload, written


def opened(content):
    return Image.open(io.BytesIO(read_photo(upload(content)).full)).convert("RGB")


def near(colour):
    return pytest.approx(colour, abs=12)


@pytest.mark.parametrize("kind", ["JPEG", "HEIF", "PNG", "WEBP"])
def test_a_sideways_photo_comes_out_upright_and_with_no_metadata(kind):
    original = sideways(kind)
    assert MAKER.encode() in original
    picture = read_photo(upload(original))
    assert (picture.width, picture.height) == (300, 400)
    for content in picture.full, picture.small:
        image = Image.open(io.BytesIO(content))
        assert (image.getpixel((150, 50)), image.getpixel((150, 350))) == (near(RED), near(BLUE))
        # One chunk, of pixels, fills the file.
        assert content[12:16] == b"VP8 " and int.from_bytes(content[16:20], "little") >= len(content) - 21


def test_twelve_megabytes_of_twelve_megapixels_come_out_small():
    # As a phone's moving photo does, it carries more after the picture's end.
    picture = read_photo(upload(sideways(size=(4032, 3024)) + bytes(12 * 2**20)))
    assert (picture.width, picture.height) == (1200, 1600)
    assert Image.open(io.BytesIO(picture.small)).size == (360, 480)


def test_the_busiest_picture_is_held_to_300_kb():
    noise = Image.frombytes("RGB", (900, 900), random.Random(1).randbytes(3 * 900 * 900))
    picture = read_photo(upload(written(noise)))
    assert len(picture.full) + len(picture.small) <= 300_000


@pytest.mark.parametrize(
    ("image", "kind", "colour"),
    [
        (Image.new("RGBA", (9, 9), (0, 0, 0, 0)), "PNG", (255, 255, 255)),
        (Image.new("LA", (9, 9), (0, 0)), "PNG", (255, 255, 255)),
        (Image.new("I;16", (9, 9), 128 * 256), "PNG", (128, 128, 128)),
        (Image.new("RGB", (9, 9), RED).quantize(), "PNG", RED),
        (Image.new("1", (5000, 1)), "PNG", (0, 0, 0)),
        (Image.new("CMYK", (9, 9), (0, 255, 255, 0)), "JPEG", (255, 0, 0)),
    ],
)
def test_every_way_of_storing_colour_keeps_it(image, kind, colour):
    assert opened(written(image, kind)).getpixel((0, 0)) == near(colour)


def test_a_colour_profile_is_applied():
    """This one is sRGB with red and blue exchanged."""
    usual = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = usual.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    assert opened(written(Image.new("RGB", (9, 9), RED), icc_profile=swapped)).getpixel((0, 0)) == near(BLUE)


@pytest.mark.parametrize("damage", [{"icc_profile": b"nonsense"}, {"exif": b"Exif\0\0nonsense"}])
def test_damaged_metadata_does_not_cost_the_photo(damage):
    assert opened(written(Image.new("RGB", (9, 9), RED), **damage)).getpixel((0, 0)) == near(RED)


def many_scans():
    content = written(Image.new("RGB", (64, 64)), progressive=True)
    return content[:-2] + content[content.rindex(b"\xff\xda") : -2] * 300 + content[-2:]


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("bomb.png", lambda: bomb(60_000), "has 3600 megapixels, and the most for its kind is 25."),
        ("huge.jpg", lambda: sideways() + bytes(30 * 2**20), "is over 30 MB"),
        ("cut.jpg", lambda: sideways()[:-900], "is damaged or cut off."),
        (
            "cut.heic",
            lambda: written(Image.radial_gradient("L").convert("RGB"), "HEIF", tile_size=128)[:-60],
            "is damaged or cut off.",
        ),
        ("cut.png", lambda: sideways("PNG")[:-300], "is damaged or cut off."),
        ("cut.webp", lambda: sideways("WEBP")[:200], "is damaged or cut off."),
        ("scans.jpg", many_scans, "is damaged or cut off."),
        ("IMG_7.MOV", lambda: VIDEO, "is a video."),
        ("renamed.jpg", lambda: VIDEO, "is a video."),
        ("map.svg", lambda: SVG, "is an SVG drawing."),
        ("page.jpg", lambda: b"<html>", "is not a JPEG, HEIC, PNG or WebP photo."),
        ("scan.tif", lambda: written(Image.new("RGB", (9, 9)), "TIFF"), "is not a JPEG"),
        ("cloud.heic", lambda: b"", "is empty."),
    ],
)
def test_a_bad_file_is_refused_by_its_name_and_its_cause(name, make, cause):
    with pytest.raises(BadPhoto) as refusal:
        read_photo(upload(make(), name))
    assert str(refusal.value).startswith(f"{name} {cause}")
