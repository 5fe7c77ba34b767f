"""What a call's argument holds in place of a value, and which parameters may hold any text."""

from typing import Final

# A regular expression for a whole argument that is yet to be filled in,
SLOT: Final = (
    r"<[^\W\d][\w' -]*>|\{\{ ?[\w.]+ ?\}\}|[\[{](?i:your|insert|enter)[ _][\w -]+[\]}]"
    r"|(?:YOUR|INSERT|REPLACE_WITH|your)_\w+|[A-Z_]+_HERE|PLACEHOLDER|REPLACE_ME|<?(?:\.\.\.|…)>?"
)
# unless it is the tag of one of these.
ELEMENTS: Final = (
    "a b i p u br hr em li ol ul td th tr h1 h2 h3 div img nav pre svg body code form head html "
    "main meta span input label style table title button footer header script select strong"
)
# A regular expression for the name of a parameter that may hold any text, a template's too.
TEXT_PARAMETER: Final = (
    "(?i)^.?$|content|text|body|code$|old|new|string|pattern|regex|query|search|find|replace"
    "|command|quote|phrase|message"
)
# In any other, these are placeholders too.
FILLER: Final = (
    r"\$?\{[^\W\d][\w ]*\}|\[[^\W\d][\w' -]{3,}\]|TODO"
    r"|(?i:your-[\w-]+|[\w-]+[_-]here|placeholder|x{3,}|\?{3,}|yyyy-mm-dd)"
)
