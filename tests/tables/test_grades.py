import pandas as pd

from ruleout.tables.chexpert import from_chexpert
from ruleout.tables.grades import AFFIRMED, GRADES, NEGATED, NO_MENTION, grade_matrix
from ruleout.vocabulary import Certainty


def test_published_codes_have_grades_although_they_have_no_certainty():
    published = pd.DataFrame({"study": list("abcd"), "Edema": ["1.0", "0.0", "-1.0", None]})
    grades = grade_matrix(from_chexpert(published, "study"), pd.Series(list("dcbaa")), ["pulmonary_edema"])
    assert grades[:, 0].tolist() == [NO_MENTION, GRADES[Certainty.MAY_REPRESENT], NEGATED, AFFIRMED, AFFIRMED]
