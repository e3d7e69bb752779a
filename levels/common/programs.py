"""What only shows when a file is run as a program, and not when it is imported."""

import ast
import re


def expect_defined_in_time(student, module, inputs=()):
    """Fail if main() needs something that is defined only below the main guard."""
    if not re.search(r"^\w", student.source.rpartition("\nif __name__")[2], re.MULTILINE):
        return  # nothing follows the guard
    try:
        tree = ast.parse(student.source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return
    body = tree.body
    tests = [ast.unparse(node.test) if isinstance(node, ast.If) else "" for node in body]
    guards = [n for n, test in enumerate(tests) if test == "__name__ == '__main__'"]
    if not guards:
        return
    late = _defined(body[guards[-1] :]) - _defined(body[: guards[-1]])
    if not late or late.isdisjoint(_read(tree)):
        return
    code = f"import {module}\n[vars({module}).pop(name, None) for name in data]\n{module}.main()"
    trouble = student.attempt(code, data=sorted(late), inputs=inputs, shown="", cpu=2).trouble
    if trouble and "NameError" in trouble.bases and trouble.name in late:
        student.new_example()
        student.fail(
            f"python {module}.py stops with a NameError, because main() runs before Python has "
            f'read {trouble.name}. Move the `if __name__ == "__main__":` part to the very end.'
        )


def _defined(statements):
    assigned = [node.targets[0] for node in statements if isinstance(node, ast.Assign)]
    names = [getattr(node, "name", None) for node in statements]
    return set(filter(None, names + [getattr(target, "id", None) for target in assigned]))


def _read(tree):
    names = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Load)}
