"""Markdown as HTML, with its formulas as MathML, which browsers typeset with no script."""

import re
import uuid

import mistune
from latex2mathml.converter import convert
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

# Code and escaped dollars come first, so that a dollar in them starts no formula.
FORMULA = re.compile(
    r"```.*?```|`[^`\n]*`|\\\$|\$\$(?P<block>.+?)\$\$|\$(?P<inline>(?:(?!\n\n)[^$])+)\$", re.DOTALL
)
# A browser would break the line between a formula and its full stop.
PUNCTUATED = re.compile(r"formula[0-9a-f]{32}[.,:;?)]+")
FUNCTION = re.compile(r"(\\(?:log|ln|exp|sin|cos)(?:_\d)?)(?=[ \\])")
# A minus after =, <, >, (, a comma, × or · is a number's sign, and takes no space after it.
SIGN = re.compile(r"(&#x(?:0003[CDE]|00028|0002C|000D7|000B7);</mo>)<mo>(&#x02212;)")


class _Renderer(mistune.HTMLRenderer):
    def block_code(self, code: str, info: str | None = None) -> str:
        return python(code) if info == "python" else super().block_code(code)


# The Markdown is the course's own. Mistune would take a colon in a link's anchor for a protocol.
_render = mistune.create_markdown(
    renderer=_Renderer(escape=False, allow_harmful_protocols=True), plugins=["table"]
)


def to_html(markdown: str) -> str:
    """As in Jupyter, formulas are set aside first, so that a * or | in one is not Markdown."""
    formulas: dict[str, str] = {}

    def set_aside(found: re.Match[str]) -> str:
        if not found.lastgroup:
            return found[0]
        ticket = f"formula{uuid.uuid4().hex}"
        block = found["block"]
        formulas[ticket] = _side_by_side(block) if block else _mathml(found["inline"], "inline")
        return ticket

    page = str(_render(FORMULA.sub(set_aside, markdown)))
    page = PUNCTUATED.sub(r'<span class="unbroken">\g<0></span>', page)
    for ticket, formula in formulas.items():
        page = page.replace(ticket, formula)
    return page


def _side_by_side(tex: str) -> str:
    """Formulas that a \\qquad sets apart can each have a line of their own on a phone."""
    pieces = [piece for piece in tex.split(r"\qquad") if piece.strip()]
    pairs = [("{", "}"), (r"\left", r"\right"), (r"\begin", r"\end")]
    whole = all(piece.count(a) == piece.count(b) for piece in pieces for a, b in pairs)
    if len(pieces) < 2 or not whole:
        return _mathml(tex, "block")
    return f'<span class="formulas">{"".join(_mathml(piece, "block") for piece in pieces)}</span>'


def _mathml(tex: str, display: str) -> str:
    """Spaced as TeX would: 1{,}000 is one number, log x is two words, and ± is an operator."""
    tex = FUNCTION.sub(r"\\,\1\\,", tex.replace("{,}", r"\text{,}"))
    mathml = convert(tex, display=display).replace("<mi>&#x000B1;</mi>", "<mo>&#x000B1;</mo>")
    mathml = mathml.replace('accent="true">&#x02015;', 'class="overline">&#x02015;')
    return SIGN.sub(r'\1<mo form="prefix">\2', mathml)


def python(code: str) -> str:
    """A block of code, in colour."""
    return highlight(code, PythonLexer(), HtmlFormatter(cssclass="code"))


def code_colours(style: str) -> str:
    """The style sheet for `python`, in one of Pygments' styles."""
    return "\n".join(HtmlFormatter(style=style).get_token_style_defs(".code"))
