from tools.picture import PICTURE, drawn


def test_the_picture_shows_what_tavern_prints_today():
    shown = PICTURE.read_text("utf-8")
    assert "Purses" in shown and shown == drawn()
