"""A radiologist's opinions, written up as a report in sections."""

import textwrap
from functools import cache
from importlib.resources import files
from random import Random
from typing import Any

import yaml

from ruleout.datasets.simulated.patients import Context, Lesion, Stream, Study
from ruleout.vocabulary import Certainty, View


def write_report(study: Study, opinions: dict[str, Certainty]) -> str:
    random = Random(int(study.random(Stream.WORDING).integers(2**63)))
    phrases = _phrases()
    views = "Portable AP view" if study.view is View.AP else "PA view"
    sections = {
        "EXAMINATION": "Chest radiograph (simulated).",
        "INDICATION": random.choice(phrases["indication"][study.context]),
        "TECHNIQUE": "PA and lateral views." if study.has_lateral else f"{views}.",
        "COMPARISON": "Earlier radiograph." if study.visit else random.choice(phrases["comparison"]),
        "FINDINGS": " ".join(_findings(study, opinions, random)),
        "IMPRESSION": _impression(study, opinions, random),
    }
    after_header, width = random.choice(" \n"), random.choice((72, 79, 1000))
    paragraphs = [f"{header}:{after_header}{text}" for header, text in sections.items()]
    return "\n\n".join("\n".join(textwrap.fill(line, width) for line in p.split("\n")) for p in paragraphs)


def _findings(study: Study, opinions: dict[str, Certainty], random: Random) -> list[str]:
    phrases = _phrases()
    sentences = random.sample(phrases["filler"], random.randint(1, 2))
    denied = []
    for finding, certainty in opinions.items():
        name = random.choice(phrases["names"][finding])
        if certainty is Certainty.DEFINITE:
            sentences.append(_describe(random.choice(phrases["definite"][finding]), study.lesions[finding]))
        elif certainty is not Certainty.DENIAL:
            sentences.append(random.choice(phrases["any_finding"][certainty]).format(name=name))
        elif finding == "cardiomegaly":
            sentences.append(random.choice(phrases["normal_heart"]))
        else:
            denied.append(name)
    if len(denied) > 1 and random.random() < 0.7:
        denied = [f"{', '.join(denied[:-1])} or {denied[-1]}"]
    sentences += [random.choice(phrases["any_finding"]["denial"]).format(name=name) for name in denied]
    random.shuffle(sentences)
    if study.context is Context.LINE:
        sentences.insert(0, random.choice(phrases["line"]))
    return [sentence.capitalize() if sentence[0].islower() else sentence for sentence in sentences]


def _impression(study: Study, opinions: dict[str, Certainty], random: Random) -> str:
    points = [
        _describe(_phrases()["summary"][finding], study.lesions[finding]).capitalize()
        for finding, certainty in opinions.items()
        if certainty is Certainty.DEFINITE
    ]
    if len(points) > 1 and random.random() < 0.5:
        return "\n".join(f"{number}. {point}" for number, point in enumerate(points, 1))
    if set(opinions.values()) <= {Certainty.DENIAL}:
        return random.choice(_phrases()["nothing"])
    return " ".join(points) or "Equivocal appearance, as described above."


def _describe(template: str, lesion: Lesion) -> str:
    grade = int(3 * lesion.severity)
    size, degree = ("small", "moderate", "large")[grade], ("mild", "moderate", "severe")[grade]
    return template.format(side=lesion.side, zone=lesion.zone, size=size, degree=degree)


@cache
def _phrases() -> dict[str, Any]:
    return yaml.safe_load((files(__package__) / "phrases.yaml").read_text(encoding="utf-8"))
