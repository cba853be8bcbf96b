"""Validates JSON against a document's shapes, allowing no key that they do not name."""

from jsonschema import ValidationError
from jsonschema.exceptions import best_match
from jsonschema.validators import extend


class Checker:
    def __init__(self, document, dialect):
        self.faults = []
        self.met = set()
        """The name of each shape that some value has fitted."""
        self._dialect = dialect
        strict = extend(dialect, {"$ref": self._reference, "properties": self._properties})
        self._validator = strict(document, format_checker=dialect.FORMAT_CHECKER)

    def check(self, where, value, schema):
        if fault := best_match(self._validator.evolve(schema=schema).iter_errors(value)):
            self.faults.append(f"{where} at {fault.json_path}: {fault.message}")

    def _reference(self, validator, target, value, schema):
        errors = list(self._dialect.VALIDATORS["$ref"](validator, target, value, schema))
        if not errors:
            self.met.add(target.rpartition("/")[2])
        return errors

    def _properties(self, validator, properties, value, schema):
        yield from self._dialect.VALIDATORS["properties"](validator, properties, value, schema)
        if isinstance(value, dict) and (unnamed := value.keys() - properties.keys()):
            yield ValidationError(f"{sorted(unnamed)} is not in the shape")
