"""Draws cards as cards. Every picture also has its words, for screen readers and plain text."""

from collections import namedtuple
from html import escape

from IPython.display import display

PIPS = {"Clubs": "♣", "Diamonds": "♦", "Hearts": "♥", "Spades": "♠"}
RANKS = [*map(str, range(2, 11)), "Jack", "Queen", "King", "Ace"]
MOST_CARDS = 120  # a faulty deck may claim any length

# Words take the theme's colour. A card is white in every theme, as on a real table.
STYLE = """<style>
.lesson {line-height: 1.45; margin: 4px; color: var(--jp-content-font-color1, inherit)}
.lesson .title {font-weight: 600; margin: 8px 0 4px}
.lesson .row {display: flex; flex-wrap: wrap; gap: 8px; align-items: flex-start; font-size: 14px}
.lesson .row.small {font-size: 10px; gap: 6px; max-width: 620px}
.lesson .beside {display: flex; flex-wrap: wrap; gap: 4px 36px; align-items: flex-start}
.lesson .place {text-align: center; width: 4.2em}
.lesson .label {font-size: 11px; line-height: 1.2; margin: 3px -2px; min-height: 13px}
.lesson .card {position: relative; box-sizing: border-box; width: 4.2em; height: 5.8em;
  background: #fff; color: #1b1b1f; border: 1px solid #8b8f98; border-radius: .5em;
  box-shadow: 0 1px 3px #0004; font-family: Georgia, "DejaVu Serif", serif; line-height: 1}
.lesson .card.red {color: #c01528}
.lesson .card b {position: absolute; left: .25em; top: .2em; font: 700 1.35em/1 sans-serif}
.lesson .card i {position: absolute; left: 0; right: 0; bottom: .2em; font-size: 2.9em;
  font-style: normal}
.lesson .card.hidden {border: .3em solid #fff; outline: 1px solid #8b8f98;
  background: repeating-linear-gradient(45deg, #27508f 0 5px, #4572b8 5px 10px)}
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
</style>"""


class Face(namedtuple("Face", "rank suit")):
    """What is printed on a card. Reading it needs none of the student's __str__ or __eq__."""

    def __str__(self):
        return " of ".join(filter(None, self))

    def short(self):
        return self.corner() + self.suit[:1]

    def corner(self):
        return "10" if self.rank == "10" else self.rank[:1]


FACE_DOWN = Face("face down", "")


class Picture:
    def __init__(self, html, text):
        self.html = html
        self.text = text

    def _repr_html_(self):
        return f'{STYLE}<div class="lesson">{self.html}</div>'

    def __repr__(self):
        return self.text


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
        kind, ink = "hidden", ""
    elif face.suit in PIPS and face.rank in RANKS:
        kind = "red" if PIPS[face.suit] in "♦♥" else "black"
        ink = f"<b>{face.corner()}</b><i>{PIPS[face.suit]}&#xFE0E;</i>"  # FE0E: not an emoji
    else:
        kind, ink = "odd", f"<b>?</b><br><br><small>{escape(str(face)[:24])}</small>"
    return f'<div class="card {kind}" role="img" aria-label="{escape(str(face))}">{ink}</div>'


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
    html = f'<div class="row {size}">{"".join(places) or "(no cards)"}</div>'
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
