"""The instructors' notebook, which runs the real commands."""

import re


def test_it_goes_from_the_handout_to_a_regraded_class(open_kernel):
    with open_kernel(solved=True) as kernel:
        cells = kernel.run_notebook("instructors.ipynb")
    words = "".join(words for _, words, _ in cells)
    for result in ["check.py\n", "Wrote graded/score.json", "103", "The kit marks correctly."]:
        assert result in words
    tables = [html for source, _, html in cells if "show_grades()" in source]

    def finals(table):
        rows = re.findall(r"<td>Sample Student (\d)</td>(?:<td>[^<]*</td>){4}<td>([^<]*)", table)
        return [mark for _, mark in rows]

    assert list(map(finals, tables)) == [
        ["20", "15.52", "0"],
        ["20", "17.46", "14"],
        ["19", "16.92", "14"],
    ]
    assert "sample003,14\nsample004,\n" in words
