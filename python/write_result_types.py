"""Writes cutcard/results.py from the results' JSON Schema. With --check, only says whether it is current."""

import json
import keyword
import sys
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
MODULE = HERE / "cutcard/results.py"
SCHEMA = HERE.parent / "schemas/result.schema.json"
SIMPLE = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "null": "None"}
# Parts of a result whose own names are taken by the whole.
ROWS = {"SideBetResult": "SideBetRow", "StudyResult": "StudyRow"}
HEAD = '''\
"""The fields of each kind of result, for editors and type checkers.

write_result_types.py writes this from the results' JSON Schema, which describes each field. A result is an
instance of its class in `KINDS`, and the other classes serve only as annotations.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ._result import ByName, Fields, Result
'''

Schema = dict[str, Any]


def annotation(schema: Schema | bool, definitions: dict[str, Schema]) -> str:
    if isinstance(schema, bool):
        return "Any"
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return (
            ROWS.get(name, name)
            if "properties" in definitions[name]
            else annotation(definitions[name], definitions)
        )
    forms = schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf")
    if isinstance(schema.get("type"), list):
        forms = [{**schema, "type": kind} for kind in schema["type"]]
    if forms:
        each = dict.fromkeys(annotation(form, definitions) for form in forms)
        return "Any" if "Any" in each else " | ".join(each)
    if schema.get("type") == "array":
        items = schema.get("items", True)
        return f"Sequence[{annotation(True if isinstance(items, list) else items, definitions)}]"
    if schema.get("type") == "object":
        return f"ByName[{annotation(schema.get('additionalProperties') or True, definitions)}]"
    return SIMPLE.get(schema.get("type", ""), "Any")


def module(schema: Schema) -> str:
    definitions = schema["definitions"]
    kinds = {
        case["then"]["$ref"].rpartition("/")[2]: case["if"]["properties"]["kind"]["const"]
        for case in schema["allOf"]
    }
    class_of = {
        kind: kind.removeprefix("optimize-").title().replace("-", "").replace("_", "") + "Result"
        for kind in kinds.values()
    }
    parts = [HEAD]
    for name, definition in definitions.items():
        if "properties" not in definition:
            continue
        lines = [
            f"class {class_of[kinds[name]]}(Result):"
            if name in kinds
            else f"class {ROWS.get(name, name)}(Fields):"
        ]
        # A field with the name of a dict's method is read by key.
        for field in (field for field in definition["properties"] if not hasattr(dict, field)):
            attribute = f"{field}_" if keyword.iskeyword(field) else field
            lines.append(f"    {attribute}: {annotation(definition['properties'][field], definitions)}")
        parts.append("\n".join(lines) + "\n")
    entries = "".join(f'    "{kind}": {name},\n' for kind, name in class_of.items())
    return "\n\n".join([*parts, f"KINDS: dict[str, type[Result]] = {{\n{entries}}}\n"])


if __name__ == "__main__":
    text = module(json.loads(SCHEMA.read_text(encoding="utf-8")))
    if sys.argv[1:] != ["--check"]:
        MODULE.write_text(text, encoding="utf-8")
    elif MODULE.read_text(encoding="utf-8") != text:
        sys.exit(f"{MODULE} is out of date: run `python {__file__}`")
