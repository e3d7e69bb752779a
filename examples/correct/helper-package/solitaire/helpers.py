"""Debug printing for Solitaire."""

DEBUG = True


def trace(label, value):
    if DEBUG:
        print(f"[debug] {label}: {value}")
