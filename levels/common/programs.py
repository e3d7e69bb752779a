"""What only shows when a file is run as a program, and not when it is imported."""

import ast

from cardlab.marking.calls import probe


def expect_runs_as_a_program(student, module, inputs=()):
    try:
        body = ast.parse(student.source).body
        guards = [n for n in body if isinstance(n, ast.If) and "__name__" in _read([n.test])]
        guard_code = "\n".join(map(ast.unparse, guards))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return
    if guards:
        _expect_defined_in_time(student, module, inputs, body, body.index(guards[-1]))
    loose = [node for node in body if node not in guards and not hasattr(node, "name")]
    if _read(loose).isdisjoint(("main", "play")):  # or it plays without a guard
        _try_guard(student, module, inputs, guard_code)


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


def _expect_defined_in_time(student, module, inputs, body, guard):
    """Fail if main() needs something that is defined only below the main guard."""
    late = _defined(body[guard:]) - _defined(body[:guard])
    if not late or late.isdisjoint(_read(body)):
        return
    call = probe.main_without(module, sorted(late))
    trouble = student.attempt(call, inputs=inputs, cpu=2).trouble
    if trouble and "NameError" in trouble.bases and trouble.name in late:
        student.new_example()
        student.fail(
            f"python {module}.py stops with a NameError, because main() runs before Python has "
            f'read {trouble.name}. Move the `if __name__ == "__main__":` part to the very end.'
        )
    student.start_afresh()


def _defined(statements):
    assigned = [node.targets[0] for node in statements if isinstance(node, ast.Assign)]
    names = [getattr(node, "name", None) for node in statements]
    return set(filter(None, names + [getattr(target, "id", None) for target in assigned]))


def _read(trees):
    names = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Load)}
