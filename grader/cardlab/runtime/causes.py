"""The causes of failures in any Python program. A kit's own are in levels/common/causes.toml.

The first row that fits is shown, and only if its code ran in the failing case. A row says only what
is certain from the error and that code. For a mistake of logic, feedback shows the run instead.
docs/kit-reference.md explains the columns, and how to keep a pattern quick.
"""

from .diagnosis import Cause

_NONE = r"'NoneType' object|of type 'NoneType'|\(type NoneType\)|has become None"
_ARGUMENTS = r"\b(?P<method>\w+)\(\) (takes (from \d+ to )?\d+|missing \d+ required) positional"
_NOT_CALLABLE = r"'(?P<type>\w+)' object is not callable"
_UNBOUND = r"^UnboundLocalError.*variable '(?P<name>\w+)'"
_IN_PLACE = "shuffle|sort|reverse|append|insert|extend|remove"
_BUILT_IN = "len|list|str|int|min|max|sum|sorted|input|range"
_MISBEHAVES = r"^(wrong|input|cpu|output):"  # the code raised no error, but did wrong
_SOME_LINES = r"(?: .*\n){0,40}?"  # up to 40 more lines of the same top-level block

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
        symptom=r"(?<!>\.)\b(?P<method>\w+)\(\) takes (from \d+ to )?\d+ positional",
        code=r"^class .*\n(?: .*\n){0,200}?(?<!staticmethod\n)"
        r"(?P<here> {1,4})def $method\((?! ?(self|cls)\b)",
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
        code=r"(= |\w\()(?!True|False|None)(?P<kind>[A-Z][a-z]\w*)\)?$",
        unless=r"\b(in |list\(|len\()$kind\b",  # An enum is rightly used without brackets.
    ),
    Cause(
        "A missing self.",
        "Did you forget self? Elsewhere you write self.$name.",
        symptom=r"^NameError: name '(?P<name>\w+)'",
        code=r"(?P<elsewhere>\bself\.$name\b)",
        within="file",
    ),
    Cause(
        "An assignment the wrong way round",
        "`=` gives the value on its right to the name on its left, so this line reads self.$name "
        "and does not set it.",
        symptom=r"object has no attribute '(?P<name>\w+)'",
        code=r"^ *$name = self\.$name$",
        within="line",
        function=r".*\.__init__",
    ),
    Cause(
        "A missing self.",
        "A plain `$name` is gone when __init__ ends. Use self.$name.",
        symptom=r"object has no attribute '(?P<name>\w+)'",
        code=r"^(?P<indent> +)def __init__.*\n((?P=indent) .*\n){0,40}?"
        r"(?P<here> +)$name = (?!self\.$name\b)",
        within="file",
    ),
    Cause(
        "A variable that hides another name",
        "This function uses $name as a variable too, which hides the real $name in the whole "
        "function. Give your variable another name.",
        symptom=_UNBOUND,
        code=r"^(?P<elsewhere>def|class|import|from .* import( .*,)?) $name\b",
        unless=r"\b$name ?[-+]=",  # A counter that lacks its first value is the likelier mistake.
        within="file",
    ),
    Cause(
        "A variable that hides another name",
        "This function has a variable $name, which hides Python's own $name(). "
        "Give it another name.",
        symptom=rf"^UnboundLocalError.*'(?P<name>{_BUILT_IN})'",
        code=r"(?<![.\w])$name\(",
        within="line",
    ),
    Cause(
        "A variable that hides another name",
        "Your variable $name, at $where, hides Python's own $name(). Give it another name.",
        symptom=_NOT_CALLABLE,
        code=rf"^ *(?P<name>{_BUILT_IN}) = .*\n" + _SOME_LINES + r".*(?<![.\w])(?P=name)\(",
    ),
    Cause(
        "A variable without a value",
        "$name has no value yet: in this call, no line that gives it one has finished.",
        symptom=_UNBOUND,
        unless=r"\b(del|as) $name\b",
    ),
    Cause(
        "A variable without a value",
        "self.$name does not exist yet when this line runs. Give it its first value above.",
        symptom=r"object has no attribute '(?P<name>\w+)'",
        code=r"^ *self\.$name(\.append\(|\[| \+=)",
        within="line",
        function=r".*\.__init__",
    ),
    Cause(
        "A method outside its class",
        "The `def` of $name, at $where, is not lined up with the other methods of its class.",
        symptom=r"object has no attribute '(?P<name>\w+)'",
        code=r"^( {8,})?def $name\(self\b",
        within="program",
    ),
    Cause(
        "A method outside its class",
        "The `def` of $name, at $where, is not indented, so it is outside its class.",
        symptom=r"^(wrong|TypeError):",
        code=r"^def (?P<name>__\w+__)(?<= $checked)\(self\b",
        within="file",
    ),
    Cause(
        "A function called as a method",
        "$name, at $where, is a plain function, not a method. Call it with no dot in front, and "
        "put what it works on in its brackets.",
        symptom=r"object has no attribute '(?P<name>\w+)'",
        code=r"^(?P<elsewhere>def) $name\((?!self\b)\w",
        within="file",
    ),
    Cause(
        "A class without its parent",
        "$kind, at $where, inherits from nothing. Name its parent in brackets after $kind.",
        symptom=r"object.__init__\(\) takes|'super' object has no attribute",
        code=r"^class (?P<kind>\w+)(\(\))?:",
    ),
    Cause(
        "A method that calls itself",
        "`$call`, at $where, leads back to this very method. Work with the attributes of self.",
        symptom=r"^RecursionError",
        code=r"(?P<call>\b(len|str|hash|print)\(self\)|\{self\}"
        r"|\bself ([=!]=|[<>]=?) other\b(?!\.))",
        within="line",
    ),
]

_BRACKETS = [
    Cause(
        "A method that is never called",
        "$method is never called at $where. To call it, write $method(), with the brackets.",
        symptom=_MISBEHAVES + r"|'(function|method|builtin_function_or_method)'",
        code=r"(\b(?!str\b|self\b)[a-z_]\w*|\))"
        r"\.(?P<method>lower|upper|strip|isdigit|isdecimal|isnumeric|get_\w+)"
        r"(?=$|:| ([=!<>]=|[<>]|in|not|and|or) )",
        unless=r"\b(?P<alias>\w+) = .*\.$method\n[\s\S]*(?<![\w.])(?P=alias)\(",
    ),
    Cause(
        "The wrong brackets",
        "Round brackets call a function. To pick an item of a list, use square ones: [ ].",
        symptom=r"'(list|deque|tuple|dict)' object is not callable",
        code=r"(\.\w+|\b[A-Z_]+)\([^)]",
        unless=r"\b(list|tuple|dict)\(",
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
        "Square brackets follow a function on this line. To call one, use round ones: ( ).",
        symptom=r"'(function|method|builtin_function_or_method)' object is not subscriptable",
    ),
    Cause(
        "A method that is never called",
        "That value is a method itself, not its result. A call needs ( ) after the method's name.",
        symptom=r"^(Type|Attribute)Error: .*'(method|builtin_function_or_method)'",
    ),
    Cause(
        "hash() of several things",
        "To hash two things, make them one tuple, with a second pair of brackets: hash((a, b)).",
        symptom=r"hash\(\) takes exactly one|unhashable type: '(list|set)'",
        code=r"\bhash\(([\[{]|[\w.()]+,)",
        within="line",
    ),
    Cause(
        "hash() of several things",
        "__hash__ has to return a number. Put hash( ) around the value that you return.",
        symptom=r"__hash__ method should return an integer",
        code=r"^ +def __hash__.*\n(?P<here> +)return (?!hash\b)",
        within="program",
    ),
    Cause(
        "The wrong brackets",
        "super needs brackets of its own: super().$method(...).",
        code=r"\bsuper\.(?P<method>\w+)",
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
        code=r"(?P<elsewhere>\binput\()",
    ),
    Cause(
        "An except for another error",
        "The `except` at $where catches only $caught, so it lets this ValueError through.",
        symptom=r"^ValueError: invalid literal",
        code=r"^ *except (?P<caught>(?!Value)[A-Z]\w+Error)( as \w+)?:",
        unless=r"^ *except\b.*ValueError",
    ),
    Cause(
        "int() of other text",
        "int( ) raises this for text such as $text. Test for such text first, or catch the error.",
        symptom=r"invalid literal for int\(\) with base 10: (?P<text>'.{0,20}')$",
    ),
    Cause(
        "A name in quotes",
        "In quotes, $kind is only text. Leave the quotes out to mean the class.",
        symptom=r"isinstance\(\) arg 2",
        code=r", ?[\"'](?P<kind>\w+)[\"']\)",
        within="line",
    ),
]

_RESULTS = [
    Cause(
        "Storing None",
        "$method( ) returns None, and $where stores that in $target. "
        "Call $method on a line of its own.",
        symptom=_NONE + "|got:? None$",
        code=rf"^ *(?P<target>[\w.]+) ?= ?((?P=target)|random)\.(?P<method>{_IN_PLACE})\(",
    ),
    Cause(
        "Storing None",
        "$method( ) returns None, and $where returns that. Call $method on a line of its own.",
        symptom=r"got:? None$",
        code=rf"^ *return (?!super\b)[\w.]+\.(?P<method>{_IN_PLACE})\([^()]*\)$",
    ),
    Cause(
        "Storing None",
        "$method( ) returns None, and $where stores that in $target, which is then returned.",
        symptom=r"got:? None$",
        code=rf"^ *(?P<target>\w+) ?= ?self\.\w+\.(?P<method>{_IN_PLACE})\([^()]*\)\n"
        r" +return (?P=target)$",
    ),
    Cause(
        "Printing in place of returning",
        "$name prints at $where, and has no `return`. Printing is not enough.",
        symptom=r"^wrong: [\w.]{0,40}?\b(?P<name>\w+)\([^()]*\) gave None\.",
        code=r"^(?P<indent> *)def $name\(.*\n((?P=indent) .*\n){0,20}?"
        r"(?P<here>(?P=indent) +)print\(",
        unless=r"\breturn\b",
    ),
    Cause(
        "Printing in place of returning",
        "__str__ has to return the text. Printing it is not the same.",
        symptom=r"returned non-string \(type NoneType\)",
        code=r"^(?P<indent> +)def __str__.*\n((?P=indent) .*\n){0,20}?(?P<here>).*\bprint\(",
        within="program",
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
        symptom=r"unhashable type: '(?P<kind>\w+)'",
        code=r"^(?P<elsewhere>class) $kind\b.*\n(?: .*\n){0,80}? +def __eq__",
        within="program",
    ),
]

_CONDITIONS = [
    Cause(
        "A condition that is always true",
        "At $where, `or $other` is always true, because nothing is compared with $other. "
        "Each side of `or` needs a whole comparison.",
        symptom=_MISBEHAVES,
        code=r"^ *(if|elif|while|return|\w+ =) .*[=!]= ?[\w.\"']+ or "
        r"(?P<other>[A-Z]\w*\.[A-Z]+|\"\w+\"|'\w+'|[1-9]\d*)([:)]|$| or )",
    ),
    Cause(
        "A condition that is always true",
        "At $where, $name always differs from one of the two, so the condition is always true. "
        "Did you mean `and`?",
        symptom=_MISBEHAVES,
        code=r"^ *(if|elif|while) (?P<name>[\w.]+) != [\"'](?P<one>\w+)[\"'] "
        r"or (?P=name) != [\"'](?!(?P=one)[\"'])\w+[\"']:",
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
        "A method that lists lack",
        "To count the items of a list, put the list inside len( ).",
        symptom=r"'list' object has no attribute '(len|length|size)'",
    ),
    Cause(
        "A function called as a method",
        "len is a function, not a method. Put the $type inside len( ).",
        symptom=r"'(?P<type>(?!NoneType)\w+)' object has no attribute 'len'",
        code=r"\.len\(\)",
        within="line",
    ),
    Cause(
        "A method that lists lack",
        "A list takes a new item with append( ) or insert( ).",
        symptom=r"'list' object has no attribute '(add|push)'",
        code=r"\bself\.\w+\.(add|push)\(",
        within="line",
    ),
    Cause(
        "A method that lists lack",
        "A list cannot shuffle itself. Look in the random module for a function that shuffles one.",
        symptom=r"'list' object has no attribute 'shuffle'",
        code=r"\bself\.\w+\.shuffle\(",
        within="line",
    ),
    Cause(
        "A method that lists lack",
        "join is a method of the separator, and the list goes in its brackets: '-'.join(words).",
        symptom=r"'list' object has no attribute 'join'",
    ),
    Cause(
        "A list's method with the wrong arguments",
        "remove( ) looks for an item, not a position, and returns nothing. See help(list.pop).",
        symptom=r"^ValueError: \w+\.remove\(x\)",
        code=r"\.remove\(-?\d+\)",
        within="line",
    ),
    Cause(
        "A list's method with the wrong arguments",
        "insert takes the position first, and the item second.",
        symptom=r"'(?!float|NoneType)\w+' object cannot be interpreted as an integer",
        code=r"\.insert\(\w+, ?\w+\)",
        within="line",
    ),
    Cause(
        "Adding a single item to a list",
        "+= and extend( ) add the items of another list. For a single item, use append( ).",
        symptom=r"'(?!NoneType)\w+' object is not iterable",
        code=r"(\+= ?|\.extend\()\w+\)?$",
        within="line",
    ),
    Cause(
        "One item in place of a list",
        "Python needs a list or the like here, to go through its items. One $type will not do.",
        symptom=r"^TypeError: '(?P<type>(?!NoneType)[A-Z]\w+|int)' object is not iterable",
    ),
    Cause(
        "range() of a collection",
        "range( ) takes a number, and $name is not one. For its items, loop over $name itself. "
        "For their positions, use len( ).",
        symptom=r"'(EnumType|EnumMeta|list|tuple)' object cannot be interpreted as an integer",
        code=r" in range\((?P<name>[\w.]+)\)",
        within="line",
    ),
]

_LEFTOVERS = [
    Cause(
        "A debugger left in",
        "$call at $where stops your program to wait for a debugger. Delete that line.",
        symptom=r"^(input|wall-clock|silence|BdbQuit):",
        code=r"^(?P<elsewhere> *)(import pdb; ?)?(?P<call>breakpoint\(\)|pdb\.set_trace\(\))",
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
]

CAUSES = [*_LEFTOVERS, *_NAMES, *_RESULTS, *_BRACKETS, *_TEXT, *_CONDITIONS, *_LISTS]
