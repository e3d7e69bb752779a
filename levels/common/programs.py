"""What only shows when a file is run as a program, and not when it is imported."""

from cardlab.marking.calls import probe


def expect_runs_as_a_program(student, module, inputs=()):
    ending = student.attempt(probe.ending_of(student.source), cpu=2).value
    if not ending:  # Python cannot read the file, which other tests report.
        return
    if ending["defined_late"]:
        _expect_defined_in_time(student, module, inputs, ending["defined_late"])
    if not ending["plays_unguarded"]:
        _try_guard(student, module, inputs, ending["guard"])


def _try_guard(student, module, inputs, guard_code):
    call = probe.calls_main(module, guard_code)
    reply = student.attempt(call, inputs=inputs, cpu=2)
    trouble = reply.trouble
    if trouble and not trouble.frames and trouble.type in ("NameError", "TypeError"):
        student.new_example()
        student.fail(f"python {module}.py stops in its last lines: {trouble.message}.")
    if not (trouble or reply.value or reply.output):
        student.note = (
            f"No marks lost, but python {module}.py does not run main(). "
            "Put back the last lines of the file as they were handed out."
        )


def _expect_defined_in_time(student, module, inputs, late):
    """Fail if main() needs something that is defined only below the main guard."""
    call = probe.main_without(module, late)
    trouble = student.attempt(call, inputs=inputs, cpu=2).trouble
    if trouble and "NameError" in trouble.bases and trouble.name in late:
        student.new_example()
        student.fail(
            f"python {module}.py stops with a NameError, because main() runs before Python has "
            f'read {trouble.name}. Move the `if __name__ == "__main__":` part to the very end.'
        )
    student.start_afresh()
