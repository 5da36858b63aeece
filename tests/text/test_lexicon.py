import pytest

from ruleout.errors import RuleoutError
from ruleout.tables.chexpert import FINDINGS
from ruleout.text.labeller import Labeller
from ruleout.text.lexicon import finding_names

ADDITIONS = """
findings:
  pleural_effusion:
    terms: [water on the lung]
  azygos_lobe:
    terms: ["azygos (lobe|fissure)"]
  round_pneumonia:
    parent: pneumonia
    terms: [round pneumonia]
  big_spleen:
    in: {spleen: ["{enlarged}"]}
    denied_in: {spleen: ["{normal}"]}
sites:
  spleen: [spleen]
cues:
  denial:
    before: [zero]
  may_represent:
    link: [suspicious for]
    between: [or]
false_cues: [no less]
"""


def test_the_lexicon_has_chexperts_findings_among_at_least_sixty():
    assert set(FINDINGS) < set(finding_names())
    assert len(finding_names()) >= 60


def test_a_user_adds_findings_synonyms_and_cues(tmp_path, read):
    path = tmp_path / "ours.yaml"
    path.write_text(ADDITIONS)
    ours = Labeller(lexicon=path)
    assert "azygos_lobe" in finding_names(extra=path)
    assert "azygos_lobe" not in finding_names()
    assert read("Zero water on the lungs.", using=ours) == {"pleural_effusion": "denial"}
    assert read("No azygos fissures.", using=ours) == {"azygos_lobe": "denial"}
    assert read("A round pneumonia.", using=ours)["pneumonia"] == "definite"
    assert read("The spleen is normal.", using=ours) == {"big_spleen": "denial"}
    assert read("Suspicious for edema.", using=ours) == {"pulmonary_edema": "may_represent"}
    assert read("Scar or atelectasis.", using=ours)["scarring"] == "may_represent"
    assert read("There is no less edema.", using=ours) == {"pulmonary_edema": "definite"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("finding: {}", "'finding' was unexpected"),
        ("findings: {Big Heart: {terms: [x]}}", "does not match"),
        ("findings: {mass: {terms: lump}}", "findings.mass.terms"),
        ("findings: {lump: {parent: mass}}", "'lump' has no terms"),
        ("findings: {lump: {terms: [lump], parent: mas}}", "Did you mean 'mass'"),
        ("findings: {lump: {terms: [lump], not_in: [tyroid]}}", "Did you mean 'thyroid'"),
        ("findings: {lung_lesion: {parent: mass}}", "their own parents"),
        ("findings: {lump: {terms: ['(lump']}}", "brackets"),
        ("findings: {lump: {terms: ['[lump]']}}", "not optional"),
        ("findings: {lump: {terms: ['{lumpy}']}}", "word set"),
        ("words: {a: ['x {a}']}\nlook_alikes: ['{a}']", "contains itself"),
        ("cues: {maybe: {before: [x]}}", "'maybe' is not one of"),
        ("findings:\n  mass: {terms: [a]}\n  mass: {terms: [b]}", "line 3: .*'mass' stands twice"),
        ("findings:\n\tmass: x", "line 2"),
        ("version: 2", "version"),
        ("- a list", "top level"),
    ],
)
def test_a_faulty_file_is_explained(tmp_path, content, message):
    (tmp_path / "ours.yaml").write_text(content)
    with pytest.raises(RuleoutError, match=message):
        Labeller(lexicon=tmp_path / "ours.yaml")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"findings": ["pnemonia"]}, "Did you mean 'pneumonia'"),
        ({"language": "xx"}, "Unknown language"),
        ({"engine": "nowhere"}, "'nowhere' is not"),
        ({"lexicon": "nowhere.yaml"}, "nowhere.yaml does not exist"),
    ],
)
def test_unknown_settings_are_explained(settings, message):
    with pytest.raises(RuleoutError, match=message):
        Labeller(**settings)
