"""Label reports with stock negspacy or medspaCy: PEER REPORTS.csv PHRASES.json LABELS.csv.

A script of its own, without ruleout, because medspaCy needs an environment with an older spaCy.
"""

import csv
import json
import sys
from pathlib import Path


def negspacy_pipeline(phrases):
    import negspacy.negation  # noqa: F401 (registers "negex")
    import spacy

    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    ruler = nlp.add_pipe("entity_ruler", config={"phrase_matcher_attr": "LOWER"})
    ruler.add_patterns([{"label": finding, "pattern": phrase} for phrase, finding in phrases.items()])
    nlp.add_pipe("negex")
    return nlp, lambda entity: not entity._.negex


def medspacy_pipeline(phrases):
    import medspacy
    from loguru import logger
    from medspacy.ner import TargetRule

    logger.remove()  # its sentence splitter logs every token
    nlp = medspacy.load()
    nlp.get_pipe("medspacy_target_matcher").add([TargetRule(*pair) for pair in phrases.items()])
    return nlp, lambda entity: not entity._.is_negated


def main(peer, reports_path, phrases_path, labels_path):
    with Path(phrases_path).open(encoding="utf-8") as file:
        nlp, is_present = {"negspacy": negspacy_pipeline, "medspacy": medspacy_pipeline}[peer](
            json.load(file)
        )
    with Path(reports_path).open(encoding="utf-8", newline="") as file:
        reports = [(row["text"], row["report_id"]) for row in csv.DictReader(file)]
    with Path(labels_path).open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["report_id", "finding", "present"])
        for doc, report_id in nlp.pipe(reports, as_tuples=True):
            writer.writerows((report_id, entity.label_, is_present(entity)) for entity in doc.ents)


if __name__ == "__main__":
    main(*sys.argv[1:])
