"""The notebooks' charts. Each comes with a caption that says in words what it shows."""

import base64
import io
import random
from collections import Counter
from html import escape

from lesson.drawing import Picture, display, faces_of, sentence, together
from lesson.printing import quietly
from lesson.student_code import Advice

BLUE, ORANGE, GREEN, GREY = "#2166c4", "#d9730d", "#1d8748", "#666b75"
LINES = [(BLUE, "-"), (ORANGE, "--"), (GREEN, "-."), ("#8e44ad", ":"), (GREY, "-")]


def new_chart(titles, across, up, height=3.2):
    """A figure with one panel for each title, and the list of those panels."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, height), layout="constrained", facecolor="white")
    figure.get_layout_engine().set(w_pad=0.1, h_pad=0.1)
    panels = list(figure.subplots(1, len(titles), sharey=True, squeeze=False)[0])
    for panel, title in zip(panels, titles):
        panel.set_title(title, loc="left", fontsize=11, fontweight="bold")
        panel.set_xlabel(across)
        panel.spines[["top", "right"]].set_visible(False)
    panels[0].set_ylabel(up)
    return figure, panels


def show_chart(figure, caption, visible=True):
    """The caption goes to screen readers in any case. Hide it if the chart says it all."""
    png = io.BytesIO()
    figure.savefig(png, format="png", dpi=140)
    titles = "; ".join(filter(None, (panel.get_title("left") for panel in figure.axes)))
    words = f"Chart: {titles}." + ("" if visible else f" {caption}")
    html = (
        f'<img alt="{escape(words)}" '
        'style="width: 820px; max-width: 100%; border-radius: 6px" '
        f'src="data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}">'
    )
    chart = Picture(html, words)
    display(together(chart, sentence(caption)) if visible else chart)


def plot_lines(lines, title, across, up, caption):
    figure, [panel] = new_chart([title], across, up)
    for n, (name, heights) in enumerate(lines.items()):
        colour, dashes = LINES[n % len(LINES)]
        panel.plot(heights, dashes, color=colour, label=name, linewidth=2)
    panel.axhline(0, color=GREY, linewidth=0.8)
    panel.locator_params(integer=True)
    panel.legend(frameon=False)
    show_chart(figure, caption)


def one_riffle(size):
    """The order after splitting a deck in half and letting the halves fall together once."""
    halves = [iter(range(size // 2)), iter(range(size // 2, size))]
    falls = random.sample([0] * (size // 2) + [1] * (size - size // 2), size)
    return [next(halves[half]) for half in falls]


def order_after_shuffle(deck):
    """Shuffle a student's deck, and give each card's old position in the new order."""
    before = faces_of(deck)
    deck.shuffle()
    after = faces_of(deck)
    if len(set(before)) != 52:
        raise Advice("A new `Deck()` should hold 52 different cards. Mend `__init__` first.")
    if len(after) != 52 or set(after) != set(before):
        raise Advice("After `shuffle()` the deck holds other cards. Is one lost, or there twice?")
    started_at = {face: position for position, face in enumerate(before)}
    return [started_at[face] for face in after]


def compare_shuffles(make_deck, times):
    """Heat maps of where cards end up: a fair shuffle, the student's own, and a poor one."""
    with quietly():
        orders = {
            "A fair shuffle": [random.sample(range(52), 52) for _ in range(times)],
            "Your shuffle": [order_after_shuffle(make_deck()) for _ in range(times)],
            "One riffle by hand": [one_riffle(52) for _ in range(times)],
        }
    figure, panels = new_chart(list(orders), "position after", "position before", height=3.1)
    stayed = []
    for panel, (name, shuffles) in zip(panels, orders.items()):
        landed = [Counter(column) for column in zip(*shuffles)]
        shares = [[column[start] * 52 / times for column in landed] for start in range(52)]
        image = panel.imshow(shares, cmap="RdBu_r", vmin=0, vmax=2)
        stayed.append(f"{name.lower()} {sum(shares[n][n] for n in range(52)) / 52:.1f}")
    scale = figure.colorbar(image, ax=panels, ticks=[0, 1, 2], shrink=0.8)
    scale.set_ticklabels(["never", "a fair share", "twice that,\nor more"])
    show_chart(figure, f"Cards that stay where they were, on average: {', '.join(stayed)}.")
