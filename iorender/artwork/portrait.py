"""Where a portrait's face is, going by the colour and shape of skin."""

import cv2
import numpy as np
from PIL import Image

# In pixels, the side of the copy that is searched.
STUDY = 128
# Skin of any tone, in YCrCb.
SKIN = (40, 137, 85), (245, 170, 127)
# A face covers between these shares of the picture, is this wide for its height, and fills this much of its box.
AREA, ASPECT, FULLNESS = (0.015, 0.3), (0.45, 1.3), 0.45


def face_span(picture: Image.Image) -> tuple[float, float] | None:
    """Its left and right, as shares of the width, if the picture has just one patch of skin that could be a face."""
    study = picture.convert("RGB")
    study.thumbnail((STUDY, STUDY))
    skin = cv2.inRange(cv2.cvtColor(np.asarray(study), cv2.COLOR_RGB2YCrCb), *SKIN)
    skin = cv2.morphologyEx(skin, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    spans = [
        (left / study.width, (left + width) / study.width)
        for left, _, width, height, area in cv2.connectedComponentsWithStats(skin)[2][1:].tolist()
        if AREA[0] < area / skin.size < AREA[1]
        and ASPECT[0] < width / height < ASPECT[1]
        and area > FULLNESS * width * height
        # What runs off the side is a wall or a table.
        and 0 < left < study.width - width
    ]
    return spans[0] if len(spans) == 1 else None
