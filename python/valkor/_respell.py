"""The options of json.dumps that the library's writer lacks, applied to the text that it wrote."""

import json
import re

# That text has no comments, so these are all the tokens that can hold a space or a letter.
_QUOTED = r"""(?::"(?:[^"\\]|\\.)*":|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"""
_TOKEN = re.compile(rf"(?P<quoted>{_QUOTED})|:(?P<key>[^:]*):|\n(?P<margin> +)")
_NOT_ASCII = re.compile(r"[^\0-\x7f]+")


def with_indent(text: str, indent: str, written_width: int) -> str:
    """Text that was written with `written_width` spaces for each level, with `indent` instead."""

    def replace(token: re.Match[str]) -> str:
        margin = token["margin"]
        return "\n" + indent * (len(margin) // written_width) if margin else token[0]

    return _TOKEN.sub(replace, text)


def as_ascii(text: str) -> str:
    """Text in the standard style, with an escape for each character past ASCII."""

    def replace(token: re.Match[str]) -> str:
        if token[0].isascii():
            return token[0]
        if token["key"]:
            return f":{json.dumps(token['key'])}:"
        return _NOT_ASCII.sub(lambda run: json.dumps(run[0])[1:-1], token[0])

    return text if text.isascii() else _TOKEN.sub(replace, text)
