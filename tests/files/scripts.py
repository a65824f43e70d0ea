from doigt.files.script_reader import script_from
from doigt.files.toml_reader import parse_toml


def script_in(text):
    return script_from(parse_toml(text, "script"))
