"""The command: `PYTHONPATH=scripts python3 -m api`. `make generated` runs names, program and json, in that order."""

import argparse
import json
import sys
from pathlib import Path

from .abi import RELEASES, list_facts
from .declarations import read_declarations
from .describe import describe
from .field_tables import read_tables
from .json_text import api_text, facts_text, schema_text
from .model import API_JSON, INCLUDE, ApiError
from .public_names import PUBLIC_NAMES, public_names_text
from .scene_schema import SCENE_SCHEMA, updated_schema
from .values import program_source


def write(path: Path, text: str) -> None:
    """A file that has not changed keeps its time, so that nothing is compiled again."""
    data = text.encode("utf-8")
    if not path.exists() or path.read_bytes() != data:
        path.write_bytes(data)


def write_schemas(include: Path, values_program: Path, api_json: Path) -> None:
    tables = read_tables(include)
    api = describe(include, values_program, tables)
    write(api_json, api_text(api))
    write(SCENE_SCHEMA, schema_text(updated_schema(json.loads(SCENE_SCHEMA.read_text("utf-8")), api, tables)))


def write_release(api_json: Path) -> None:
    api = json.loads(api_json.read_text("utf-8"))
    path = RELEASES / f"{api['version']}.json"
    if path.exists():
        raise ApiError(f"version {api['version']} has been released, and its facts must stay as they are")
    write(path, facts_text(list_facts(api)))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="api", description=__doc__)
    parser.add_argument("--include", type=Path, default=INCLUDE, help="the folder that has eider/eider.h")
    parser.add_argument("--json", type=Path, default=API_JSON, help="the description to write or read")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("names", help="write public_names.h, without which the libraries do not build")
    commands.add_parser("program", help="write the source of the program of values").add_argument("source", type=Path)
    commands.add_parser("json", help="write both schemas, given that program").add_argument("program", type=Path)
    commands.add_parser("release", help="keep the description's facts for the ABI test")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    try:
        if arguments.command == "names":
            write(PUBLIC_NAMES, public_names_text(read_declarations(arguments.include)))
        elif arguments.command == "program":
            arguments.source.write_text(program_source(read_declarations(arguments.include)), "utf-8")
        elif arguments.command == "json":
            write_schemas(arguments.include, arguments.program.resolve(), arguments.json)
        else:
            write_release(arguments.json)
    except ApiError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
