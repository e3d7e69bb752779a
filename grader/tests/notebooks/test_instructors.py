"""The instructors' notebook, which runs the real commands."""


def test_it_goes_from_the_handout_to_a_regraded_class(open_kernel):
    with open_kernel(solved=True) as kernel:
        cells = kernel.run_notebook("instructors.ipynb")
    words = "".join(words for _, words, _ in cells)
    for result in ["check.py\n", "Wrote graded/score.json", "103", "The kit marks correctly."]:
        assert result in words
    first, second = (html for source, _, html in cells if "show_grades()" in source)

    def row(number, mark):
        return f"<td>Sample Student {number}</td><td>sample00{number}</td><td>{mark}</td>"

    assert all(row(*pair) in first for pair in [(1, 100), (2, 97), (3, 0)]), first
    assert all(row(*pair) in second for pair in [(1, 100), (2, 94), (3, 20)]), second
    assert "<td>sample-4</td><td></td><td></td>" in first
