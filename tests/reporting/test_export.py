import pandas as pd

from ruleout.reporting import export
from ruleout.reporting.answer import answer_for
from ruleout.reporting.html import render

HOSTILE = r"=1+1 \input{x} 50% a_b | <script>"


def test_text_stays_text_in_every_format(tmp_path):
    table = export.Table("Caption & more.", pd.DataFrame({HOSTILE: [HOSTILE]}))
    written = {}
    for suffix in "csv", "md", "tex":
        export.write(table, "SIMULATED", tmp_path / f"table.{suffix}")
        written[suffix] = (tmp_path / f"table.{suffix}").read_text()
        assert "SIMULATED" in written[suffix]
    assert not any(line.lstrip('"').startswith("=") for line in written["csv"].splitlines())
    assert written["md"].count(r"a\_b \| \<script\>") == 2
    assert written["tex"].count(r"\textbackslash{}input\{x\} 50\% a\_b") == 2
    assert r"Caption \& more" in written["tex"]
    page = render("corrected.html", groups=[], provenance=HOSTILE, style="")
    assert "<script>" not in page and "&lt;script&gt;" in page


def answer(*rows):
    table = pd.DataFrame(rows, columns=["method", "control", "verdict"])
    return answer_for("net", table.assign(mu=None, difference=0.0, ci_low=0.0, ci_high=0.0))


def test_a_method_wins_only_against_both_controls():
    one = answer(("three_way", "complement", "better"), ("three_way", "mask", "no clear difference"))
    assert "no method is clearly better" in one.headline
    assert one.details == ["Better than complement: three-way.", "No clear difference from mask: three-way."]
    both = answer(("three_way", "complement", "better"), ("three_way", "mask", "better"))
    assert both.headline.endswith("better than the controls: three-way.")
