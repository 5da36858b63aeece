"""Fit src/ruleout/images/view.npz, and print its recall by cross-validation over studies.

    python scripts/fit_view.py OPENI_FOLDER

The folder holds indiana_projections.csv and images/, as in the Kaggle copy of Open-i.
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from PIL import Image, ImageDraw, ImageFilter, ImageOps
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from ruleout.datasets.simulated import phantom
from ruleout.datasets.simulated.patients import studies_of
from ruleout.images import view
from ruleout.images.decode import decode
from ruleout.images.resize import resize
from ruleout.vocabulary import View

SIDE = 128  # images are altered at this size
PHANTOMS = 300
SHAPES = 3000
random = np.random.default_rng(0)


def radiographs(folder: Path) -> Iterator[tuple[str, str, View, np.ndarray]]:
    """Source, study, view and pixels. Phantoms are among them, so that a simulated run can predict."""
    paths = {path.name.split(".")[0]: path for path in (folder / "images").rglob("*")}
    for row in pd.read_csv(folder / "indiana_projections.csv").itertuples():
        if path := paths.get(row.filename.split(".")[0]):
            yield "Open-i", str(row.uid), View(row.projection.lower()), decode(path)
    for patient in range(PHANTOMS):
        study = studies_of(patient, seed=1000)[0]
        kind, draw = (View.FRONTAL, phantom.frontal) if patient % 6 else (View.LATERAL, phantom.lateral)
        yield "phantom", study.report_id, kind, (255 * draw(study)).astype(np.uint8)


def reframed(image: Image.Image) -> Image.Image:
    """As another technologist or archive might have it: mirrored, tilted, cropped or with a border."""
    image = ImageOps.mirror(image) if random.random() < 0.5 else image
    fill = int(random.choice([0, 0, 0, 40, 255]))
    image = image.rotate(random.normal(0, 5), Image.Resampling.BILINEAR, fillcolor=fill)
    margins = random.uniform(-0.16, 0.12, 4) * SIDE + SIDE
    framed = ImageOps.expand(image, SIDE, fill)
    return framed.crop((margins[0], margins[1], 3 * SIDE - margins[2], 3 * SIDE - margins[3]))


def spoiled(image: Image.Image) -> Iterator[tuple[str, Image.Image]]:
    """What must not pass for an upright chest."""
    turned = image.rotate(90 * random.integers(1, 4))
    yield "inverted", ImageOps.invert(image)
    yield "rotated", turned
    left, top, side = *random.uniform(0, 0.55 * SIDE, 2), random.uniform(0.25, 0.45) * SIDE
    fragments = (
        image.crop((left, top, left + side, top + side)),
        image.crop((0, 0.65 * SIDE, SIDE, SIDE)),  # as near to an abdomen as a chest image comes
        ImageOps.invert(turned),
    )
    yield "fragment or both", fragments[random.integers(3)]


def shapes() -> Image.Image:
    """Blobs, bars and noise: stand-ins for slices, limbs, documents and photographs."""
    image = Image.new("L", (SIDE, SIDE), int(random.choice([0, 0, 255, random.integers(256)])))
    draw = ImageDraw.Draw(image)
    for scale in sorted(random.uniform(0.05, 0.55, random.integers(1, 9)) * SIDE, reverse=True):
        centre, half = (
            random.normal(SIDE / 2, (0.56 * SIDE - scale) / 2, 2),
            scale * random.uniform(0.2, 1.3, 2),
        )
        shape = draw.ellipse if random.random() < 0.7 else draw.rectangle
        shape([*(centre - half), *(centre + half)], fill=int(random.integers(256)))
    cells = 2 ** random.integers(2, 8)
    noise = Image.fromarray(random.integers(0, 256, (cells, cells), dtype=np.uint8)).resize(image.size)
    return Image.blend(
        image.filter(ImageFilter.GaussianBlur(random.uniform(0, 5))), noise, random.random() ** 3
    )


def examples(folder: Path) -> Iterator[tuple[str, str, View, np.ndarray]]:
    """Kind, study, class and features."""

    def features(pixels: Image.Image | np.ndarray) -> np.ndarray:
        return view.describe(resize(np.asarray(pixels), view.THUMBNAIL))

    for source, study, kind, pixels in radiographs(folder):
        image = Image.fromarray(resize(pixels, SIDE))
        yield f"{source} {kind}", study, kind, features(pixels)
        for _ in range(2 if kind is View.FRONTAL else 20):
            yield f"{source} {kind}, reframed", study, kind, features(reframed(image))
        if kind is View.LATERAL:
            continue  # a spoiled lateral may be called lateral: it is left out either way
        for fault, bad in spoiled(image if random.random() < 0.5 else reframed(image).resize(image.size)):
            yield f"{source}, {fault}", study, View.UNKNOWN, features(bad)
    for number in range(SHAPES):
        yield "shapes and noise", f"shapes {number}", View.UNKNOWN, features(shapes())


def fit(features: np.ndarray, classes: np.ndarray) -> view.ViewModel:
    chests = features[classes != View.UNKNOWN]
    pca = PCA(64, svd_solver="covariance_eigh").fit(chests)
    prototypes = [
        KMeans(count, max_iter=20, random_state=0)
        .fit(pca.transform(features[classes == kind]))
        .cluster_centers_
        for kind, count in ((View.FRONTAL, 256), (View.LATERAL, 128))
    ]
    stored = [a.astype(np.float16) for a in (pca.mean_, pca.components_.T, np.vstack(prototypes))]
    mean, axes, centres = (array.astype(np.float32) for array in stored)
    model = view.ViewModel(mean, axes, centres, 2 * chests.var(0).sum(), np.zeros(0), np.zeros(0))
    # Whitening makes the regression converge in few steps.
    whiten = PCA(whiten=True, svd_solver="covariance_eigh")
    inputs = whiten.fit_transform(model.likeness(features).astype(np.float64))
    targets = [view.CLASSES.index(kind) for kind in classes]
    regression = LogisticRegression(C=0.05, max_iter=300).fit(inputs, targets)
    weights = (whiten.components_.T / np.sqrt(whiten.explained_variance_)) @ regression.coef_.T
    return replace(model, weights=weights, bias=regression.intercept_ - whiten.mean_ @ weights)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    kinds, studies, classes, features = map(np.array, zip(*examples(parser.parse_args().folder), strict=True))
    called = np.empty(len(classes), dtype=object)
    for train, test in GroupKFold(5, shuffle=True, random_state=0).split(features, groups=studies):
        called[test] = fit(features[train], classes[train]).views(features[test])
    print(pd.crosstab(kinds, called, rownames=["Images"]).to_markdown())

    model = vars(fit(features, classes))
    halved = {name: model[name].astype(np.float16) for name in ("mean", "axes", "prototypes")}
    np.savez_compressed(Path(view.__file__).with_suffix(".npz"), **(model | halved))


if __name__ == "__main__":
    main()
