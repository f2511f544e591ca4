#!/usr/bin/python3
"""validate.py SCHEMA FOLDER... holds every scenario under the folders to the schema."""

import json
import re
import sys
from pathlib import Path

from jsonschema import Draft7Validator

STRING_OR_COMMENT = re.compile(r'("(?:\\.|[^"\\])*")|//.*|/\*[\s\S]*?\*/')

schema = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
Draft7Validator.check_schema(schema)
files = [file for folder in sys.argv[2:] for file in Path(folder).rglob("*.json") if file.name != "tolerance.json"]
faults = [
    f"{file}: {error.message}"
    for file in files
    for error in Draft7Validator(schema).iter_errors(
        json.loads(STRING_OR_COMMENT.sub(lambda match: match[1] or "", file.read_text(encoding="utf-8")))
    )
]
print("\n".join(faults))
sys.exit(1 if faults or not files else 0)
