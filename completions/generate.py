"""Writes the completion scripts from the command tree: `python completions/generate.py`."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tavern_cli.app import load_command, root
from tavern_cli.commands.games import load_game
from tavern_cli.games import GAMES

NOTICE = "# Written by generate.py from the command tree; do not edit."
FILES = ("<files>",)


@dataclass(frozen=True)
class Option:
    """`values` is None for a flag."""

    name: str
    about: str
    values: tuple[str, ...] | None


@dataclass(frozen=True)
class Command:
    path: str
    words: tuple[str, ...]
    options: tuple[Option, ...]
    is_menu: bool = False


def commands() -> Iterator[Command]:
    menu_options = (Option("--help", "Show help.", None), Option("--json", "Answer in JSON.", None))
    version = Option("--version", "Show the version.", None)
    yield Command("tavern", tuple(root().commands), (*menu_options, version), is_menu=True)
    for name in root().commands:
        command = load_command(name)
        if hasattr(command, "commands"):
            yield Command(f"tavern {name}", tuple(command.commands), menu_options, is_menu=True)
            for verb_name, verb in command.commands.items():
                yield _describe(f"tavern {name} {verb_name}", name, verb)
        else:
            yield _describe(f"tavern {name}", name, command)


def _describe(path: str, name: str, verb: Any) -> Command:
    games = [load_game(game) for game in ([name] if name in GAMES else GAMES)]
    tiles = tuple(games[0].words) if name in GAMES else ()
    rules = [f"{r.name}={v}" for game in games for r in game.book.house_rules for v in r.values]

    def values(metavar: str) -> tuple[str, ...]:
        if re.search("FILE|TABLE", metavar):
            return FILES
        if re.fullmatch("[a-z|-]+", metavar):
            return tuple(metavar.split("|"))
        if re.match(r"\[?(LINE|TILE|PATTERN)", metavar):
            return tiles
        return {"NAME=VALUE": tuple(rules), "[GAME]": (*GAMES, "pot")}.get(metavar, ())

    words: tuple[str, ...] = ()
    options = [Option("--help", "Show help.", None)]
    for param in verb.params:
        if param.param_type_name == "argument":
            words += values(param.metavar)
        elif not param.hidden:
            takes = None if param.is_flag else values(param.metavar)
            about = re.split(r" \(|: ", param.help)[0].rstrip(".") + "."
            options += [Option(each, about, takes) for each in param.opts + param.secondary_opts]
    return Command(path, words, tuple(options))


def _choices_function(tree: list[Command]) -> str:
    """A shell function for bash and zsh: what may follow a command and the word before."""
    arms = []
    for command in tree:
        for option in command.options:
            if option.values is not None:
                arms.append((f"'{command.path}/{option.name}/'*", option.values))
        arms.append((f"'{command.path}/'*/-*", tuple(option.name for option in command.options)))
        arms.append((f"'{command.path}/'*", command.words))
    cases = "".join(f"        {key}) choices='{' '.join(words)}' ;;\n" for key, words in arms)
    menus = "|".join(f"'{command.path}'" for command in tree if command.is_menu)
    return f"""\
# Takes the words typed so far, the unfinished one last, and sets `choices`.
_tavern_choices() {{
    local at=tavern before= word
    while [ $# -gt 1 ]; do
        word=$1
        case $at in
            {menus}) case $word in -*) ;; *) at="$at $word" ;; esac ;;
        esac
        before=$word
        shift
    done
    case "$at/$before/$1" in
{cases}    esac
}}
"""


def bash(tree: list[Command]) -> str:
    return f"""\
{NOTICE}
{_choices_function(tree)}
_tavern() {{
    # Split the line here, because bash would also split it at each = and :.
    local line=${{COMP_LINE:0:COMP_POINT}} typed choices= choice
    read -ra typed <<< "$line"
    [[ $line == *[[:space:]] ]] && typed+=("")
    _tavern_choices "${{typed[@]:1}}"
    local whole=${{typed[${{#typed[@]}} - 1]}}
    local kept=${{whole%"$2"}}
    whole=${{whole##*[,\\"\\']}}
    COMPREPLY=()
    if [[ $choices == '{FILES[0]}' ]]; then
        compopt -o default 2> /dev/null
        return
    fi
    [[ $kept == *= ]] || kept=
    for choice in $choices; do
        [[ $choice == "$whole"* ]] && COMPREPLY+=("${{2%"${{2##*,}}"}}${{choice#"$kept"}}")
    done
    return 0
}}

complete -F _tavern tavern
"""


def zsh(tree: list[Command]) -> str:
    return f"""\
#compdef tavern
{NOTICE}
{_choices_function(tree)}
local choices=
_tavern_choices "${{(@)words[2,CURRENT]}}"
if [[ $choices == '{FILES[0]}' ]]; then
    _files
else
    compset -P '*[, ]'
    compadd -- ${{=choices}}
fi
"""


def fish(tree: list[Command]) -> str:
    menus = " ".join(f"'{command.path}'" for command in tree if command.is_menu)
    lines = [
        NOTICE,
        "function __tavern_at",
        "    set -l at tavern",
        "    for word in (commandline -opc)[2..]",
        f"        if contains -- $at {menus}; and not string match -q -- '-*' $word",
        '            set at "$at $word"',
        "        end",
        "    end",
        '    test "$at" = "tavern$argv"',
        "end",
        "",
        "complete -c tavern -f",
    ]

    def offer(values: tuple[str, ...]) -> str:
        return " -F" if values == FILES else f" -f -a '{' '.join(values)}'" if values else " -f"

    for command in tree:
        start = f"""complete -c tavern -n '__tavern_at "{command.path.removeprefix("tavern")}"'"""
        lines += [start + offer(command.words)] * bool(command.words)
        for option in command.options:
            takes = "" if option.values is None else f" -r{offer(option.values)}"
            lines.append(f"{start} -l {option.name[2:]}{takes} -d {shlex.quote(option.about)}")
    return "\n".join(lines) + "\n"


def scripts() -> dict[str, str]:
    tree = list(commands())
    return {"tavern.bash": bash(tree), "_tavern": zsh(tree), "tavern.fish": fish(tree)}


if __name__ == "__main__":
    for file_name, script in scripts().items():
        (Path(__file__).parent / file_name).write_text(script, encoding="utf-8")
