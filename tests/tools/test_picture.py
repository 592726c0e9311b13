import re
from xml.etree import ElementTree

from tools.picture import PICTURE, drawn


def words(svg):
    """The Hex search orders moves by floats, so its count differs between processors."""
    texts = ElementTree.fromstring(svg).iterfind(".//{*}text")
    return re.sub(r"examining\s\S+", "", " ".join(each.text or "" for each in texts)).split()


def test_the_picture_shows_what_tavern_prints_today():
    shown = words(PICTURE.read_text("utf-8"))
    assert "wins" in shown and shown == words(drawn())
