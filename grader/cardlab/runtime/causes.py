"""The causes of failures in any Python program. A kit's own are in levels/common/causes.toml.

The first row that fits is shown. Wrong advice is worse than none, so each row is narrow.
docs/causes.md explains the columns, and how to keep a pattern quick.
"""

from .diagnosis import Cause

_NONE = r"'NoneType' object|of type 'NoneType'|\(type NoneType\)|has become None"
_ARGUMENTS = r"\b(?P<method>\w+)\(\) (takes (from \d+ to )?\d+|missing \d+ required) positional"
_NOT_CALLABLE = r"'(?P<type>\w+)' object is not callable"
_UNBOUND = r"^UnboundLocalError.*variable '(?P<name>\w+)'"
_MISBEHAVES = r"^(wrong|input|cpu|output):"  # no error, but not what it should do
_SOME_LINES = r"(?: .*\n){0,40}?"  # of the same top-level block

_NAMES = [
    Cause(
        "A definition under the main guard",
        '$name, at $where, is indented under `if __name__ == "__main__":`, so no other file can '
        "use it. Move your definitions above that line, to the left margin.",
        symptom=r"(cannot import name|module '\w+' has no attribute) '(?P<name>\w+)'",
        code=r"^if __name__.*\n(?: .*\n)*?(?P<here> +)(def|class) $name\b",
        within="program",
        alone=True,
    ),
    Cause(
        "A method without self",
        "Did you forget self? It is the first parameter of every method.",
        symptom=r"\b(?P<method>\w+)\(\) takes (from \d+ to )?\d+ positional",
        code=r"(?<!staticmethod\n)^ +def $method\((?! ?(self|cls)\b)",
        within="program",
    ),
    Cause(
        "self outside a class",
        "$method is a plain function, not a method, so it takes no `self`.",
        symptom=_ARGUMENTS,
        code=r"^def $method\(self\b",
        within="program",
    ),
    Cause(
        "self outside a class",
        "Only a method has `self`. $function is a plain function, so use its own parameters.",
        symptom=r"^NameError: name 'self'",
        code=rf"^def (?P<function>\w+)\((?!self).*\n{_SOME_LINES}(?P<here> ).*\bself\b",
    ),
    Cause(
        "Passing self twice",
        "Python passes self by itself, so leave it out of this call of $method.",
        symptom=r"\b(?P<method>\w+)\(\) takes (from \d+ to )?\d+ positional",
        code=r"(self|super\(\))\.$method\(self[,)]",
        within="line",
    ),
    Cause(
        "A class in place of an object",
        "$kind, with a capital, is the class. Call $method on the variable that holds your $kind.",
        symptom=r"\b(?P<method>\w+)\(\) missing \d+ required positional",
        code=r"\b(?P<kind>[A-Z]\w*)\.$method\((?!self\b)",
        within="line",
    ),
    Cause(
        "A class in place of an object",
        "At $where, $kind without brackets is the class itself. To make one, write $kind().",
        symptom=r"required positional argument: 'self'|type 'type'|'type' object|got a class",
        code=r"(= |\w\()(?P<kind>[A-Z][a-z]\w*)\)?$",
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
        code=r"^(?P<indent> +)def __init__.*\n((?P=indent) .*\n){0,40}?(?P<here> +)$name = ",
        within="file",
    ),
    Cause(
        "A variable that hides another name",
        "At $where you use $name as a variable too, which hides the real $name in the whole "
        "function. Give your variable another name.",
        symptom=_UNBOUND,
        code=r"\bfor $name in $name\b|^ *$name = .*(?<![.\w])$name\(",
        alone=True,
    ),
    Cause(
        "A variable that hides another name",
        "Your variable $name, at $where, hides Python's own $name(). Give it another name.",
        symptom=f"{_NOT_CALLABLE}|^UnboundLocalError.*'(len|list|str|int|min|max|input|range)'",
        code=r"^ *(?P<name>len|list|str|int|min|max|input|range) = .*\n"
        + _SOME_LINES
        + r".*(?<![.\w])(?P=name)\(",
    ),
]

_BRACKETS = [
    Cause(
        "A method that is never called",
        "$method is never called at $where. To call it, write $method(), with the brackets.",
        symptom=_MISBEHAVES + r"|'(function|method|builtin_function_or_method)'",
        code=r"(\b(?!str\b|self\b)[a-z_]\w*|\))"
        r"\.(?P<method>lower|upper|strip|isdigit|isdecimal|isnumeric|pop|copy|get_\w+)\b(?![(\[])",
    ),
    Cause(
        "A method that is never called",
        "`$method` by itself does nothing. To call it, write $method(), with the brackets.",
        symptom=_MISBEHAVES + "|^IndexError",
        code=r"^ +(?P<method>\w+(\.\w+)+)$",
    ),
    Cause(
        "The wrong brackets",
        "Round brackets call a function. To pick an item of a list, use square ones: [ ].",
        symptom=r"'(list|deque|tuple|dict)' object is not callable",
        code=r"(\.\w+|\b[A-Z_]+)\([^)]",
        within="line",
    ),
    Cause(
        "The wrong brackets",
        "Something on this line is a plain value, not a function, so no ( ) may follow it.",
        symptom=r"'(?!module|NoneType)\w+' object is not callable",
        code=r"\.\w+\(\)",
        within="line",
    ),
    Cause(
        "The wrong brackets",
        "Square brackets pick an item of a list. To call a function, use round ones: ( ).",
        symptom=r"'(function|method|builtin_function_or_method)' object is not subscriptable",
    ),
    Cause(
        "hash() of several things",
        "To hash two things, make them one tuple, with a second pair of brackets: hash((a, b)).",
        symptom=r"hash\(\) takes exactly one|unhashable type: '(list|set)'",
        code=r"\bhash\(",
        within="line",
    ),
]

_TEXT = [
    Cause(
        "Joining text to something else",
        "+ joins text only to text. Put str( ) around each part that is not text yet.",
        symptom=r"can only concatenate str|operand type\(s\) for \+=?: '\w+' and 'str'",
        code=r"[\"'] ?\+|\+ ?f?[\"']",
        within="line",
    ),
    Cause(
        "Joining text to something else",
        "join works only on text. Turn each $type into text with str( ) first.",
        symptom=r"expected str instance, (?P<type>\w+) found",
    ),
    Cause(
        "Text without its f",
        "The text at $where has no f before its opening quote, so the braces are kept as they are.",
        symptom=r"^wrong: [\s\S]*(\{|shown|print)",
        code=r"(\bprint\(|\breturn |= |append\()[\"'][^\"'\n]*\{[a-z_][\w.()]*\}",
        unless=r"\.format",
    ),
    Cause(
        "Commas do not join text",
        "Commas make a tuple: only print( ) joins its parts. Build one string, with an f-string.",
        symptom=r"returned non-string \(type tuple\)",
    ),
    Cause(
        "Text in place of a number",
        'One side is text and the other a number. int( ) turns text such as "10" into a number.',
        symptom=r"(not supported between instances of|operand type\(s\) for [-+]=?:) "
        r"('str' and 'int'|'int' and 'str')",
    ),
    Cause(
        "int() of other text",
        "int( ) works only on digits. Deal with text such as $text before you call it.",
        symptom=r"invalid literal for int\(\) with base 10: (?P<text>'.{0,20}')$",
    ),
]

_RESULTS = [
    Cause(
        "Storing None",
        "$method returns None, and $where stores that. Delete `$target =`.",
        symptom=_NONE + "|got None",
        code=r"^ *(?P<target>[\w.]+) = [\w.()]*"
        r"\.(?P<method>shuffle|sort|reverse|append|insert|extend|remove)\(",
    ),
    Cause(
        "Printing in place of returning",
        "__str__ has to return the text. Printing it is not the same.",
        symptom=r"returned non-string \(type NoneType\)",
        code=r"^(?P<indent> +)def __str__.*\n((?P=indent) .*\n){0,20}?(?P<here>).*\bprint\(",
        within="program",
    ),
    Cause(
        "A parameter that is None",
        "$name is None here, because the call gave no $name. Deal with that case first.",
        symptom=_NONE,
        code=rf"^ *def .*\b(?P<name>\w+) ?= ?None\b.*\n{_SOME_LINES}(?P<here>).*"
        r"(\b(sorted|list|len)\((?P=name)\b| in (?P=name)\b|(?<![.\w])(?P=name)[.\[])",
        unless=r"\b$name (is|==|!=|or) |\b(if|not) $name\b",
    ),
    Cause(
        "raise in place of return",
        '`raise` is only for errors, such as IndexError("why"). To give a result, write `return`.',
        symptom=r"exceptions must derive from BaseException",
    ),
    Cause(
        "An error that is never raised",
        "At $where, $error is not raised. Write `raise` in front of it, and no `return`.",
        symptom=r"should raise (?P<error>\w+)",
        code=r"^ *(.*: )?(return )?$error\b",
    ),
    Cause(
        "An error that is never raised",
        "The `except` at $where catches the error, so the caller never gets it.",
        symptom=r"should raise (?P<error>\w+)",
        code=r"^ *except( $error| Exception)?( as \w+)?:",
        unless=r"\braise\b",
    ),
    Cause(
        "__eq__ without __hash__",
        "A class that defines __eq__ needs a __hash__ too.",
        symptom=r"unhashable type: '(?!list|dict|set)",
    ),
]

_CONDITIONS = [
    Cause(
        "A condition that is always true",
        "At $where, `or $other` is always true, because nothing is compared with $other. "
        "Each side of `or` needs a whole comparison.",
        symptom=_MISBEHAVES,
        code=r"^ *(if|elif|while|return|\w+ =) .*[=!]= ?[\w.\"']+ or "
        r"(?P<other>[A-Z]\w*\.[A-Z]+|\"\w+\"|'\w+'|[1-9]\d*)([:)]|$| or | and )",
    ),
    Cause(
        "A condition that is always true",
        "At $where, $name always differs from one of the two, so the condition is always true. "
        "Did you mean `and`?",
        symptom=_MISBEHAVES,
        code=r"(?<![.\w])(?P<name>[\w.]+) != [\"']\w+[\"'] or (?P=name) != [\"']",
    ),
]

_LISTS = [
    Cause(
        "One list for every object",
        "The list $name at $where belongs to the class, so every $kind shares it. "
        "Make the list inside __init__.",
        symptom=r"^wrong:",
        code=r"^class (?P<kind>\w+).*\n(?: (?! *def ).*\n){0,10}?(?P<here> +)(?P<name>\w+) = \[\]$",
        function=r".*\.__init__",
        unless=r"self\.$name = (\[|list\(\))",
    ),
    Cause(
        "A swap that loses one side",
        "At $where, $first is overwritten before its old value is used, so both end up the same. "
        "Keep that value in a variable first.",
        symptom=r"^wrong:",
        code=r"^ *(?P<first>[\w.]+\[\w+\]) = (?P<second>[\w.]+\[\w+\])\n"
        r" *(?P=second) = (?P=first)$",
    ),
    Cause(
        "A list changed in its own loop",
        "The loop at $where changes $list while it goes through $list, so it skips or repeats "
        "items. Loop over a copy, or leave the loop as soon as you have made the change.",
        symptom=_MISBEHAVES + "|^MemoryError",
        code=r"^(?P<indent> *)for [\w, ]+ in (enumerate\()?(?P<list>[\w.]+)\)?:\n"
        r"((?P=indent) .*\n){0,10}?(?P=indent) .*(?<![.\w])(?P=list)\.(remove|pop|insert|append)\("
        r".*\n(?!( .*\n){0,2} *(break|return)\b)",
    ),
    Cause(
        "randint includes both ends",
        "randint, at $where, can give $end itself, which is one past the last position.",
        symptom=r"^IndexError: .*index out of range",
        code=r"randint\(\w+, ?(?P<end>len\([\w.]+\))\)(?! ?-)",
    ),
]

_LEFTOVERS = [
    Cause(
        "A debugger left in",
        "$call at $where stops your program to wait for a debugger. Delete that line.",
        symptom=r"^(input|wall-clock|silence|BdbQuit|wrong):",
        code=r"^ *(import pdb; ?)?(?P<call>breakpoint\(\)|pdb\.set_trace\(\))",
        alone=True,
    ),
    Cause(
        "A merge conflict",
        "Git has left two versions of your code here, between the lines <<<<<<<, ======= and "
        ">>>>>>>. Keep one version, and delete the other and those three lines.",
        symptom=r"^(Syntax|Indentation)Error",
        code=r"^(<{7}|={7}|>{7})( |$)",
        within="file",
        alone=True,
    ),
    Cause(
        "Indentation",
        "Indent that line further, so that it is inside its `def`.",
        symptom=r"^SyntaxError.*outside function",
    ),
]

CAUSES = [*_LEFTOVERS, *_NAMES, *_RESULTS, *_BRACKETS, *_TEXT, *_CONDITIONS, *_LISTS]
