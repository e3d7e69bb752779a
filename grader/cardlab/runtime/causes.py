"""The causes of failures in any Python program. A kit's own are in levels/common/causes.toml.

The first row that fits is shown. Wrong advice is worse than none, so each row is narrow.
"""

from .diagnosis import Cause

_NONE = r"'NoneType' object|of type 'NoneType'|\(type NoneType\)|has become None"
_UNCALLED = r"'(function|method|builtin_function_or_method)'|<(bound method|built-in method) "

CAUSES = [
    Cause(
        "A method without self",
        "Did you forget self? It is the first parameter of every method.",
        symptom=r"(?P<method>\w+)\(\) takes (from \d+ to )?\d+ positional",
        code=r"^ +def $method\((?!self\b|cls\b)",
        within="program",
    ),
    Cause(
        "A missing self.",
        "Did you forget self? Elsewhere you write self.$name.",
        symptom=r"^NameError: name '(?P<name>\w+)'",
        code=r"\A(?=[\s\S]*\bself\.$name\b)[\s\S]*?(?P<here>(?<![.\w])$name\b)",
        within="file",
    ),
    Cause(
        "A missing self.",
        "A plain `$name` is gone when __init__ ends. Use self.$name.",
        symptom=r"object has no attribute '(?P<name>\w+)'",
        code=r"^(?P<indent> +)def __init__.*\n((?P=indent) .*\n)*?(?P<here> +)$name = ",
        within="file",
    ),
    Cause(
        "Printing in place of returning",
        "__str__ has to return the text. Printing it is not the same.",
        symptom=r"returned non-string \(type NoneType\)",
    ),
    Cause(
        "Storing None",
        "$method returns None, and this line stores that. Delete `$target =`.",
        symptom=_NONE,
        code=r"^ *(?P<target>[\w.]+) = [\w.]*\.(?P<method>shuffle|sort|reverse|append|insert)\(",
    ),
    Cause(
        "A method that is never called",
        "To call it, write $method(), with the brackets.",
        symptom=_UNCALLED,
        code=r"= (?P<method>\w+\.(draw|deal|pop|lower|upper|strip|get_\w+))$",
    ),
    Cause(
        "__eq__ without __hash__",
        "A class that defines __eq__ needs a __hash__ too.",
        symptom=r"unhashable type: '(?!list|dict|set)",
    ),
    Cause(
        "Indentation",
        "Indent that line further, so that it is inside its `def`.",
        symptom=r"^SyntaxError.*outside function",
    ),
]
