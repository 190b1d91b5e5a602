"""A job with every slot filled."""

import pytest
from PIL import Image

from tests.layout.painted import COLOURS, PAINTED, WORDS
from tests.support import (
    svg,
)


@pytest.fixture
def job():
    Image.new("RGB", (200, 300), COLOURS["photo"]).save("photo.png")
    logo = svg('<rect width="18" height="20" fill="#00f"/><rect x="22" width="18" height="20" fill="#00f"/>')
    return {"logo": logo, "photo": "photo.png", "background": "white", "layout": PAINTED, **WORDS}
