"""Divide a page into its code blocks and its prose, and refuse any block whose commands could go unrun."""

import re
from dataclasses import dataclass

OPENING = re.compile(r'```(?P<language>\w+)(?: title="(?P<title>[^"]+)"| check="(?P<check>[^"]+)")?')
ANY_FENCE = re.compile(r"```|~~~|<pre\b")
LISTINGS = ("cmake", "cpp", "json", "python", "text", "xml")
COMMAND_IN_LISTING = re.compile(r"\s*(\$ |(pmsim|tools/[\w-]+)( |$))")


class PageError(Exception):
    pass


@dataclass
class Block:
    line: int
    language: str
    title: str
    check: str
    body: str = ""


def opened_by(line, number):
    opening = OPENING.fullmatch(line)
    if not opening or opening["language"] not in ("console", "sh", *LISTINGS):
        raise PageError(f"line {number}: open a block at the margin, with ``` and console, sh, {', '.join(LISTINGS)}")
    block = Block(number, **opening.groupdict(""))
    if (block.language == "sh") != bool(block.check):
        raise PageError(f'line {number}: an sh block, and no other, names the script that runs it with check="SCRIPT"')
    if block.language == "console" and block.title:
        raise PageError(f"line {number}: a console block is run, and so has no title")
    return block


def divide(text):
    """Returns the blocks and the prose."""
    blocks, prose, block = [], [""], None
    for number, line in enumerate(text.splitlines(), 1):
        if block and line == "```":
            blocks.append(block)
            prose.append("")
            block = None
        elif block:
            if line.lstrip().startswith("```"):
                raise PageError(f"line {number}: the block of line {block.line} is still open")
            if block.language in LISTINGS and not block.title and COMMAND_IN_LISTING.match(line):
                raise PageError(f"line {number}: a command in a {block.language} block is never run")
            block.body += line + "\n"
        elif ANY_FENCE.search(line):
            block = opened_by(line, number)
        elif re.match(r"[\s>]*\$ ", line) or (re.match(r"(> ?)*( {4}|\t)\s*\S", line) and not prose[-1].strip("> ")):
            raise PageError(f"line {number}: code outside a fence is never run")
        else:
            prose.append(line)
    if block:
        raise PageError(f"line {block.line}: the block is never closed")
    return blocks, "\n".join(prose)
