"""Every word of a natural language that the library knows, as data.

A new language is a matter of adding rows. A missing word mostly costs a refusal. But where only
words can tell, as when prose disowns a reply's one value, it lets that value through.
"""
