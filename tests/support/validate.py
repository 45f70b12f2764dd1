"""Checks YAML files as an editor would: each against the schema that its first line names."""
import json
import sys
from pathlib import Path

import jsonschema
import yaml

MODELINE = "# yaml-language-server: $schema="


def complaints(path):
    text = path.read_text(encoding="utf-8")
    assert text.startswith(MODELINE), f"{path} names no schema"
    schema = json.loads((path.parent / text.splitlines()[0][len(MODELINE):]).read_text())
    jsonschema.Draft7Validator.check_schema(schema)
    errors = jsonschema.Draft7Validator(schema).iter_errors(yaml.safe_load(text))
    return [f"{path}: {'.'.join(map(str, error.path))}: {error.message}" for error in errors]


files = sorted(Path(sys.argv[1]).rglob("*.yaml"))
found = [complaint for path in files for complaint in complaints(path)]
print(*found, f"{len(files)} files, {len(found)} complaints", sep="\n")
sys.exit(1 if found or not files else 0)
