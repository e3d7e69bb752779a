"""Programs that depart from the handout in a way that costs nothing."""

from edits import marks, replaced, results

GAME, ACEY = "solitaire.py", "acey_deucey.py"


def test_a_broken_guard_earns_a_note(grade_files, solution_files):
    score = grade_files(replaced(solution_files, GAME, '"__main__"', '"main"'), "B")
    assert marks(score) == {"B": 100}
    assert "does not run main()" in results(score, "B")["main_plays"]["note"]
