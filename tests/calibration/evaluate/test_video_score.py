import pytest
from hypothesis import given
from hypothesis import strategies as st

from calibration.evaluate.video_score import Report, judge_throws, tally


def reported(text):
    """Throws are words, such as `34`; one that ends in ? is unsure."""
    return [
        Report(float(at), tuple(word.rstrip("?")), "?" not in word)
        for at, word in enumerate(text.split())
    ]


@pytest.mark.parametrize(
    ("labels", "reports", "verdicts"),
    [
        ("34 6", "43 6", "right right"),
        ("34 6", "34? 5?", "asked asked"),
        ("344", "334", "wrong"),
        ("345", "34", "wrong"),
        ("12 34 56", "12 56", "right lost right"),
        ("12 56", "12 3 56", "right phantom right"),
        ("12 56", "12 3? 56", "right needless_question right"),
        ("1234", "123 4", "wrong phantom"),
        ("1234", "1 234?", "phantom asked"),
        ("12", "12 12", "right phantom"),
        ("12", "12? 12", "needless_question right"),
        ("12 34", "34 12", "lost right phantom"),
        ("12 34", "5? 12", "needless_question right lost"),
        ("123 456", "45", "lost wrong"),
        ("12", "", "lost"),
        ("", "12", "phantom"),
        ("", "", ""),
    ],
)
def test_verdicts(labels, reports, verdicts):
    judged = judge_throws(labels.split(), reported(reports))

    assert [each.verdict for each in judged] == verdicts.split()


throws = st.lists(st.text("123", min_size=1, max_size=3), max_size=6)


@given(throws, throws)
def test_every_label_and_report_is_judged_once_and_in_order(labels, read):
    reports = reported(" ".join(read))

    judged = judge_throws(labels, reports)

    assert ["".join(each.label) for each in judged if each.label] == labels
    assert [each.report for each in judged if each.report] == reports
    assert tally(judged)["throws"] == len(labels)
