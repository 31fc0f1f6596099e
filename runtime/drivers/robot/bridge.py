"""The Robot library that runs keywords for mbt: a line of JSON in, and one out, on descriptor 3.

A request is the set-up, a keyword, a variable, or the start of another test. A reply has `value`,
or else `error`. Each of mbt's tests is a test of Robot's, so that what Robot keeps for one test,
such as test variables and instances of libraries, ends with it.
"""

import json
import math
import os
import re
import socket
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from robot.api import get_model
from robot.api.deco import keyword, library
from robot.api.parsing import TestCaseSection
from robot.libraries.BuiltIn import BuiltIn
from robot.utils import escape

DESCRIPTOR = 3
SPECIAL = re.compile(r"\\|[$@&%](?=\{)")
SUITE_SETTING = re.compile(r"(SUITE|TEST|TASK|FORCE|DEFAULT)[ _]|METADATA$")


def plain(value: object) -> object:
    """The value as JSON can hold it."""
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, (list, tuple, set)):
        return [plain(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)
    if isinstance(value, int) and not -(2**63) <= value < 2**63:
        return str(value)
    return value if value is None or isinstance(value, (bool, int, float, str)) else str(value)


def as_resource(path: Path, copy: Path) -> Path:
    """Robot imports no file that has tests, so it gets a copy without them."""
    model = get_model(path, curdir=escape(str(path.parent)))
    kept = [section for section in model.sections if not isinstance(section, TestCaseSection)]
    if len(kept) == len(model.sections):
        return path
    for section in kept:
        section.body = [n for n in section.body if not SUITE_SETTING.match(kind_of(n))]
        for node in section.body:
            if kind_of(node) in ("LIBRARY", "RESOURCE", "VARIABLES") and node.name:
                beside = path.parent / node.name
                if beside.is_file():
                    node.get_token("NAME").value = escape(str(beside))
    model.sections = kept
    copy.parent.mkdir()
    model.save(copy)
    return copy


def kind_of(node: object) -> str:
    return getattr(node, "type", None) or ""


def set_up(robot: BuiltIn, request: dict[str, Any]) -> None:
    for name, value in request["variables"].items():
        robot.set_global_variable("\\${" + name + "}", escape(value))
    for name in request["libraries"]:
        robot.import_library(escape(os.path.abspath(name) if os.path.isfile(name) else name))
    for number, resource in enumerate(request["resources"]):
        path = Path(resource)
        if not path.is_file():
            raise FileNotFoundError(f"there is no file {os.path.relpath(path)}")
        copy = Path(__file__).parent / str(number) / f"{path.stem}.resource"
        # The keyword `Import Resource` would let the file's variables replace the script's.
        robot._namespace.import_resource(escape(str(as_resource(path, copy))), overwrite=False)


def run(robot: BuiltIn, request: dict[str, Any]) -> object:
    """Robot expands nothing in a value, nor in the arguments that a name holds."""
    arguments = []
    for number, (name, value) in enumerate(request["arguments"]):
        if name is None and isinstance(value, str):
            arguments.append(escape(value).replace("\\=", "="))
            continue
        holder = f"${{mbt argument {number}}}"
        robot.set_test_variable("\\" + holder, escape(value))
        arguments.append(f"{escape(name)}={holder}" if name else holder)
    # Some versions undo a backslash in a name twice, but none expands the value of a variable.
    title = SPECIAL.sub(lambda sign: "${{chr(" + str(ord(sign[0])) + ")}}", request["keyword"])
    return robot.run_keyword(title, *arguments)


def answer(robot: BuiltIn, request: dict[str, Any]) -> object:
    if "keyword" in request:
        return run(robot, request)
    if "variable" in request:
        return robot.replace_variables("${" + escape(request["variable"]) + "}")
    set_up(robot, request)
    return None


@library(scope="GLOBAL", listener="SELF")
class bridge:  # noqa: N801 - Robot looks for a class with the name of its file
    def __init__(self) -> None:
        os.set_inheritable(DESCRIPTOR, False)
        self.channel = socket.socket(fileno=DESCRIPTOR)
        self.requests = self.channel.makefile("rb")
        self.suite: Any = None
        self.restarted = False
        self.errors: list[str] = []

    def start_test(self, test: Any, _result: Any) -> None:
        self.suite = test.parent

    def message(self, message: Any) -> None:
        if message.level == "ERROR" and not self.restarted:
            self.errors.append(message.message)

    def reply(self, **members: object) -> None:
        self.channel.sendall(json.dumps(members).encode() + b"\n")

    @keyword
    def serve_mbt(self) -> None:
        robot = BuiltIn()
        if self.restarted:
            self.reply(value=None)
        for line in self.requests:
            request = json.loads(line)
            if "restart" in request:
                self.restarted = True
                self.suite.tests.create("mbt").body.create_keyword("Serve Mbt")
                return
            try:
                value = plain(answer(robot, request))
                # Of an import that fails inside a resource file, Robot only logs the error.
                if "resources" in request and self.errors:
                    raise ImportError(self.errors[0])
                self.reply(value=value)
            except Exception as error:  # noqa: BLE001 - a keyword may raise anything
                self.reply(error=str(error) or type(error).__name__)
