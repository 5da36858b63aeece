"""Chest phantoms, drawn as density from 0 (air) to 1 (bone).

x and y run from -1 to 1 across the chest, y downwards. The patient's left is at positive x.
"""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from ruleout.datasets.simulated.patients import Context, Lesion, Stream, Study
from ruleout.vocabulary import View

SIZE = 128
_AXIS = np.linspace(-1, 1, SIZE, dtype=np.float32)
_SIGN = {"left": 1, "right": -1}
_HEIGHT = {"upper": -0.38, "mid": -0.1, "lower": 0.16}


@dataclass(frozen=True)
class Anatomy:
    width: float  # half the width of the rib cage
    base: float  # the height of the diaphragm's dome
    heart: float  # half the width of a healthy heart, as a share of `width`
    tissue: float  # the density of the chest wall
    rib_spacing: float

    @classmethod
    def of(cls, study: Study) -> "Anatomy":
        random = study.random(Stream.ANATOMY)
        return cls(
            width=random.uniform(0.72, 0.80) + 0.03 * (study.sex == "male"),
            base=random.uniform(0.46, 0.58) - 0.04 * (study.view is View.AP),
            heart=random.uniform(0.30, 0.38),
            tissue=random.uniform(0.50, 0.58),
            rib_spacing=random.uniform(0.17, 0.21),
        )


class Canvas:
    """A patient placed, a little askew, before the detector."""

    def __init__(self, study: Study, stream: Stream) -> None:
        self.study = study
        self.anatomy = Anatomy.of(study)
        self.shadows = study.lesions | study.lookalikes
        self.random = random = study.random(stream)
        slack = 2 if study.view is View.AP else 1
        tilt, zoom = random.normal(0, 0.02 * slack), random.uniform(0.97, 1.05)
        x, y = _AXIS[None, :] * zoom, _AXIS[:, None] * zoom
        self.x = x + tilt * y + random.normal(0, 0.015 * slack)
        self.y = y - tilt * x + random.normal(0, 0.015 * slack)

    def radius(self, x: float, y: float, half_width: float, half_height: float) -> np.ndarray:
        """Distance from a point, which is 1 on the ellipse of the given half axes."""
        return np.sqrt(((self.x - x) / half_width) ** 2 + ((self.y - y) / half_height) ** 2)

    def texture(self, cells: int) -> np.ndarray:
        """Smooth noise with about `cells` blotches across."""
        coarse = Image.fromarray(self.random.standard_normal((cells, cells), dtype=np.float32))
        return np.asarray(coarse.resize((SIZE, SIZE), Image.Resampling.BICUBIC))

    def heart_width(self) -> float:
        enlarged = self.shadows.get("cardiomegaly")
        growth = 0.02 + 0.28 * _visibility(enlarged) if enlarged else 0
        return self.anatomy.width * (self.anatomy.heart + growth + 0.02 * (self.study.view is View.AP))

    def expose(self, density: np.ndarray) -> np.ndarray:
        random = self.random
        grain = random.uniform(0.008, 0.018) + 0.008 * (self.study.view is View.AP)
        exposed = density.clip(0, 1) ** random.uniform(0.9, 1.1) * random.uniform(0.94, 1.04)
        return (exposed + grain * random.standard_normal((SIZE, SIZE), dtype=np.float32)).clip(0, 1)


def frontal(study: Study) -> np.ndarray:
    canvas = Canvas(study, Stream.FRONTAL)
    anatomy, x, y = canvas.anatomy, canvas.x, canvas.y
    across = np.abs(x) / anatomy.width
    neck_and_shoulders = _inside(-0.88 + 0.16 * across - y - 0.3 * _inside(across - 0.25, 0.15), 0.06)
    body = _inside(across - 1.2, 0.1) * neck_and_shoulders
    cage = np.sqrt(across**2 + ((0.25 - y).clip(0) / 1.08) ** 4)
    dome = anatomy.base + 0.04 * (x > 0) + 0.7 * (across - 0.45) ** 2
    lungs = _inside(cage - 1, 0.04) * _inside(y - dome, 0.03) * _inside(0.15 - across, 0.05)

    density = 0.04 + body * (
        anatomy.tissue + 0.14 * _inside(0.4 - y, 0.4) + 0.22 * _inside(across - 0.1, 0.15)
    )
    density = _blend(density, _lung_field(canvas, cage, across), lungs)
    width = canvas.heart_width()
    heart = _inside(canvas.radius(0.3 * width, anatomy.base - 0.18, width, 0.16 + 0.55 * width) - 1, 0.08)
    density = _blend(density, 0.84 + 0.06 * _inside(across - 0.1, 0.15), heart)

    ribs = np.cos((y - 0.3 * (across - 0.35) ** 2) * (2 * np.pi / anatomy.rib_spacing)).clip(0)
    clavicles = _inside(np.abs(y + 0.55 + 0.16 * across) - 0.02, 0.02) * _inside(across - 0.95, 0.1)
    density += 0.05 * ribs * _inside(cage - 1.04, 0.04) * _inside(y - 0.7, 0.2) + 0.07 * clavicles
    if study.context is Context.LINE:
        course = x + 0.1 + 0.5 * (-0.5 - y).clip(0)
        density += 0.2 * _inside(np.abs(course) - 0.008, 0.012) * (y < canvas.random.uniform(-0.1, 0.1))
    return canvas.expose(density)


def lateral(study: Study) -> np.ndarray:
    """The side view, facing left. Studies leave it out, so it shows only the heart's size."""
    canvas = Canvas(study, Stream.LATERAL)
    anatomy, x, y = canvas.anatomy, canvas.x, canvas.y
    chest = canvas.radius(0, 0.25, 0.8 * anatomy.width, 1.0)
    body = _inside(np.abs(x) - anatomy.width + 0.25 * (-y).clip(0) ** 2, 0.08)
    lungs = _inside(chest - 1, 0.08) * _inside(y - anatomy.base - 0.35 * (x + 0.2) ** 2, 0.05)
    field = 0.27 + 0.4 * (-0.2 - y).clip(0) + 0.03 * canvas.texture(24)
    density = _blend(0.04 + body * (anatomy.tissue + 0.2), field, lungs)
    heart = _inside(canvas.radius(-0.25, anatomy.base - 0.2, canvas.heart_width(), 0.32) - 1, 0.3)
    spine = _inside(np.abs(x - 0.42 + 0.2 * y**2) - 0.08, 0.04) * (0.12 + 0.04 * np.cos(36 * y))
    return canvas.expose(_blend(density, 0.66, heart) + spine)


def _lung_field(canvas: Canvas, cage: np.ndarray, across: np.ndarray) -> np.ndarray:
    """The density that the lungs have wherever they show, with what is wrong with them."""
    lesions, x, y = canvas.shadows, canvas.x, canvas.y
    from_hilum = np.sqrt((across - 0.25) ** 2 + (0.75 * (y + 0.05)) ** 2)
    field = 0.25 + 0.1 * _inside(from_hilum - 0.15, 0.25) + 0.015 * canvas.texture(32)
    if canvas.study.sex == "female":
        field += 0.04 * _inside(0.2 - y, 0.15)

    if edema := lesions.get("pulmonary_edema"):
        haze = _visibility(edema) * _inside(from_hilum - 0.6, 0.4)
        field += haze * (0.17 + 0.15 * canvas.texture(48))
    if air := lesions.get("pneumothorax"):
        reach = 0.08 + 0.3 * _visibility(air)
        pleura = 1 - reach * (1 - 0.9 * (y + 0.2).clip(0))  # the gap is widest over the apex
        side = x * _SIGN[air.side] > 0
        field = _blend(field, 0.25 - 0.26 * _visibility(air), side * _inside(pleura - cage, 0.03))
        field += side * 0.35 * _visibility(air) * _inside(np.abs(cage - pleura + 0.03) - 0.015, 0.025)
    if patch := lesions.get("consolidation"):
        size = 0.1 + 0.12 * _visibility(patch)
        centre = _SIGN[patch.side] * canvas.anatomy.width * canvas.random.uniform(0.5, 0.62)
        extent = canvas.radius(centre, _HEIGHT[patch.zone], size, size) + 0.12 * canvas.texture(14)
        field = _blend(field, 0.3 + 0.68 * _visibility(patch), _inside(extent - 1, 0.3))
    if fluid := lesions.get("pleural_effusion"):
        meniscus = canvas.anatomy.base + 0.08 - 0.42 * _visibility(fluid) - 0.2 * across**4
        field = _blend(field, 0.97, (x * _SIGN[fluid.side] > 0) * _inside(meniscus - y, 0.06))
    return field


def _visibility(lesion: Lesion) -> float:
    """Most lesions are plain to see, and a tail of them is faint."""
    return lesion.severity**0.6


def _inside(distance: np.ndarray, softness: float) -> np.ndarray:
    """1 where the signed distance is negative and 0 where it is positive, with a soft edge."""
    return (0.5 - distance / (2 * softness)).clip(0, 1)


def _blend(under: np.ndarray, over: np.ndarray | float, opacity: np.ndarray) -> np.ndarray:
    return under + (over - under) * opacity
