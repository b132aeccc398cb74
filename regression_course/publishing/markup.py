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
# A minus after =, (, a comma, × or · is a number's sign, and takes no space after it.
SIGN = re.compile(r"(&#x(?:0003D|00028|0002C|000D7|000B7);</mo>)<mo>(&#x02212;)")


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
        ticket = uuid.uuid4().hex
        formulas[ticket] = _mathml(found[found.lastgroup], found.lastgroup)
        return ticket

    page = str(_render(FORMULA.sub(set_aside, markdown)))
    for ticket, formula in formulas.items():
        page = page.replace(ticket, formula)
    return page


def _mathml(tex: str, display: str) -> str:
    """Spaced as TeX would: 1{,}000 is one number, and log x is two words."""
    tex = re.sub(r"(\\(?:log|ln|exp|sin|cos)) ", r"\1\\,", tex.replace("{,}", r"\text{,}"))
    return SIGN.sub(r'\1<mo form="prefix">\2', convert(tex, display=display))


def python(code: str) -> str:
    """A block of code, in colour."""
    return highlight(code, PythonLexer(), HtmlFormatter(cssclass="code"))


def code_colours(style: str) -> str:
    """The style sheet for `python`, in one of Pygments' styles."""
    return "\n".join(HtmlFormatter(style=style).get_token_style_defs(".code"))
