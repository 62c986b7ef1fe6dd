"""Pictures of the characters, from a folder."""

import re
from base64 import b64decode
from io import BytesIO

import pytest
from PIL import ExifTags, Image

from cli.render.book import portraits
from tests.support.books import EXAMPLE, pages_of


@pytest.fixture
def salt(moth):
    moth("play", EXAMPLE)
    (moth.folder / "faces").mkdir()
    return moth


def paint(moth, name, size=(40, 50), **options):
    path = moth.folder / "faces" / name
    Image.linear_gradient("L").resize(size).save(path, **options)
    return path


def embedded(page):
    found = re.findall(r'alt="A portrait of (.*?)" src="data:image/jpeg;base64,(.*?)"', page)
    return {name: Image.open(BytesIO(b64decode(content))) for name, content in found}


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("chronicle", ["Maren Voss", "Teodóra Kis"]),
        ("timeline --all", ["Maren Voss", "Teodóra Kis"]),
        ("timeline Teo", ["Teodóra Kis"]),
        ("timeline Ilo", []),
    ],
)
def test_a_picture_goes_to_the_character_that_it_is_named_after(salt, line, shown):
    paint(salt, "maren_voss.PNG")
    paint(salt, "teodora.webp")
    page = salt(f"{line} --format html --portraits faces")
    assert list(embedded(page)) == shown
    assert "img-src data:" in page
    salt(f"{line} --output book.pdf --portraits faces")
    assert sum(each.photographs for each in pages_of(salt.folder / "book.pdf")) == len(shown)


def test_it_says_which_files_matched_nobody(salt):
    for name in ("marren.png", "o.png", "Ilo.bmp", ".hidden.png"):
        paint(salt, name)
    result = salt.run("chronicle --output book.html --portraits faces")
    assert result.code == 0
    assert [line.split(". ")[0] for line in result.err.splitlines()] == [
        f"Left out {name}" for name in ("Ilo.bmp", "marren.png", "o.png")
    ]
    assert 'Did you mean "Maren Voss"?' in result.err


def test_a_phones_photograph_is_turned_upright_and_loses_its_metadata(salt):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 3, "At home"
    paint(salt, "Ilo.jpg", exif=exif)
    (picture,) = embedded(salt("chronicle --format html --portraits faces")).values()
    assert picture.getpixel((9, 9)) > picture.getpixel((9, picture.height - 9))
    assert not picture.getexif()


@pytest.mark.parametrize("kept", [0, 20, 90])
def test_a_broken_picture_is_refused_by_name(salt, kept):
    path = paint(salt, "Ilo.png", size=(400, 500))
    path.write_bytes(path.read_bytes()[:kept])
    assert "Ilo.png is damaged" in salt.refused("chronicle --output book.pdf --portraits faces")
    assert not (salt.folder / "book.pdf").exists()


@pytest.mark.parametrize("limit", ["MOST_MEGAPIXELS", "MOST_MEGABYTES"])
def test_a_huge_picture_is_refused_by_name(salt, monkeypatch, limit):
    monkeypatch.setattr(portraits, limit, 0)
    paint(salt, "Ilo.png")
    assert "Ilo.png is too large" in salt.refused("chronicle --format html --portraits faces")


def test_slips_with_the_folder_are_refused(salt):
    assert "no folder" in salt.refused("chronicle --format html --portraits nowhere")
    assert "no picture" in salt.refused("chronicle --format html --portraits faces")
    paint(salt, "Ilo.png")
    assert "Only PDF and HTML" in salt.refused("chronicle --portraits faces")
    paint(salt, "brother.jpg")
    assert "both of Brother Ilo" in salt.refused("chronicle --format html --portraits faces")
