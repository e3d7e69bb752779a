"""Lays out cards and tables. Every picture also has its words, for screen readers."""

from collections import namedtuple
from html import escape
from pathlib import Path

from cardlab.runtime.pictures import Piece, html_of, pictures_beside

PICTURES = pictures_beside(Path(__file__).resolve().parent)
SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"]
RANKS = [*map(str, range(2, 11)), "Jack", "Queen", "King", "Ace"]
MOST_CARDS = 120  # a faulty deck may claim any length

# Words take the theme's colour. The cards' own look is the kit's, from pictures.css.
LAYOUT = """
.lesson {line-height: 1.45; margin: 4px; color: var(--jp-content-font-color1, inherit)}
.lesson .title {font-weight: 600; margin: 8px 0 4px}
.lesson .row {display: flex; flex-wrap: wrap; gap: 4px 8px; align-items: start; font-size: 20px}
.lesson .row.small {font-size: 13px; gap: 1px 5px; max-width: 540px}
.lesson .beside {display: flex; flex-wrap: wrap; gap: 4px 36px; align-items: flex-start}
.lesson .place {text-align: center; width: 2.8em}
.lesson .label {font-size: 11px; line-height: 1.2; margin: 3px -2px; min-height: 13px}
.lesson .odd .card > :first-child {font-size: .55em; white-space: normal; overflow-wrap: anywhere}
.lesson .removed .card {border-style: dashed; box-shadow: none; background: linear-gradient(
  to top left, #dcdde1 48.5%, #555 49.5% 50.5%, #dcdde1 51.5%)}
.lesson .moved .card {border-color: #2f7de1; box-shadow: 0 0 0 2px #2f7de1; background: #dbeaff}
.lesson .won .card {border-color: #21944f; box-shadow: 0 0 0 2px #21944f; background: #d9f5e1}
.lesson .panel {border: 1px solid #8886; border-radius: 8px; padding: 2px 14px 8px; margin: 6px 0}
.lesson .tiles {display: flex; flex-wrap: wrap; gap: 0 8px}
.lesson .note {border-left: 4px solid #2f7de1; background: #2f7de118; border-radius: 4px;
  padding: 8px 14px; max-width: 58em}
.lesson .note.look {border-color: #d98a00; background: #d98a0018}
.lesson .note.good {border-color: #21944f; background: #21944f18}
.lesson .note pre {margin: 6px 0; padding: 0; background: none; white-space: pre-wrap}
.lesson table.grid {margin: 4px 0; font-size: 13px; table-layout: auto}
.lesson table.grid :is(td, th) {text-align: center; padding: 5px 12px}
.lesson table.grid td.yes {background: #21944f38; font-weight: 600}
"""
STYLE = PICTURES.style + LAYOUT


class Face(namedtuple("Face", "rank suit")):
    """What is printed on a card. Reading it needs none of the student's __str__ or __eq__."""

    def __str__(self):
        return " of ".join(filter(None, self))

    def short(self):
        return ("10" if self.rank == "10" else self.rank[:1]) + self.suit[:1]


FACE_DOWN = Face("face down", "")


class Picture:
    def __init__(self, html, text):
        self.html = html
        self.text = text

    def framed(self):
        return f'<div class="lesson">{self.html}</div>'

    def _repr_html_(self):
        return f"<style>{STYLE}</style>{self.framed()}"

    def __repr__(self):
        return self.text


def display(picture):
    import IPython.display  # The workbench draws with this package too, and has no IPython.

    IPython.display.display(picture)


def face_of(card):
    if isinstance(card, Face):
        return card
    if hasattr(card, "get_name"):
        return Face(str(card.get_name()), str(card.get_suit()))
    if hasattr(card, "rank") and hasattr(card, "suit"):
        return Face(str(card.rank), str(card.suit))
    return Face("None" if card is None else f"a {type(card).__name__}", "")


def faces_of(things):
    """The faces in a deck (front first), in a list of cards, or on one card."""
    if hasattr(things, "top") and hasattr(things, "deal"):
        things = list(things.deck)[:MOST_CARDS]
    elif hasattr(things, "look"):
        things = [things.look(n) for n in range(min(len(things), MOST_CARDS))]
    elif type(things) not in (list, tuple):
        things = [things]
    return [face_of(card) for card in things]


def drawn(face):
    if face == FACE_DOWN:
        return html_of([Piece(str(face), " ", "card face-down")])
    if face.suit in SUITS and face.rank in RANKS:
        return html_of(PICTURES.draw(str(face)))
    return f'<span class="odd">{html_of([Piece(str(face), f"? {str(face)[:24]}", "card")])}</span>'


def row(things, title="", labels=(), marks=(), small=None):
    """Cards side by side. `labels` go under the first ones, and `marks` choose their look."""
    faces = faces_of(things)
    labels, marks = dict(enumerate(labels)), dict(enumerate(marks))
    places, words = [], []
    for n, face in enumerate(faces):
        label = str(labels.get(n, ""))
        under = f'<div class="label">{escape(label)}</div>' if labels else ""
        places.append(f'<div class="place {marks.get(n, "")}">{drawn(face)}{under}</div>')
        words.append(f"{face} ({label})" if label else str(face))
    size = "small" if (len(faces) > 12 if small is None else small) else ""
    html = f'<div class="row value {size}">{"".join(places) or "(no cards)"}</div>'
    cards = Picture(html, ", ".join(words) or "(no cards)")
    return together(heading(title), cards) if title else cards


def heading(text):
    return Picture(f'<div class="title">{escape(text)}</div>', text)


def sentence(text):
    return Picture(f"<div>{escape(text)}</div>", text)


def together(*pictures, layout=""):
    """One picture made of several. The layout is "" (stacked), "panel", "beside" or "tiles"."""
    html = "".join(picture.html for picture in pictures)
    return Picture(f'<div class="{layout}">{html}</div>', "\n".join(map(repr, pictures)))


def grid(head, rows, highlight):
    """A table whose first column names its rows. Entries equal to `highlight` stand out."""
    html = "<tr>" + "".join(f'<th scope="col">{escape(name)}</th>' for name in head) + "</tr>"
    for name, *entries in rows:
        html += f'<tr><th scope="row">{escape(name)}</th>'
        for entry in entries:
            html += f'<td class="{"yes" if entry == highlight else ""}">{escape(entry)}</td>'
        html += "</tr>"
    text = "\n".join(" | ".join(line) for line in [head, *rows])
    return Picture(f'<table class="grid">{html}</table>', text)


def show(things, title="", positions=False):
    """Draw a card, a list of cards or a deck, with the front on the left."""
    faces = faces_of(things)
    display(row(faces, title, labels=range(len(faces)) if positions else ()))


def slider(pictures, name):
    """Show one picture at a time, chosen with a slider or with Back and Next."""
    import ipywidgets

    choice = ipywidgets.IntSlider(1, 1, len(pictures), description=name)
    view = ipywidgets.HTML(pictures[0]._repr_html_())

    def redraw(change):
        view.value = pictures[choice.value - 1]._repr_html_()

    def button(words, step):
        made = ipywidgets.Button(description=words, layout={"width": "80px"})
        made.on_click(lambda _: setattr(choice, "value", choice.value + step))
        return made

    choice.observe(redraw, "value")
    controls = ipywidgets.HBox([button("Back", -1), button("Next", 1), choice])
    display(ipywidgets.VBox([controls, view]))
