"""The shells' completion scripts. They hold every word, so they never start tavern."""

import shlex
from collections.abc import Sequence
from typing import NamedTuple

NOTICE = "# Written by `tavern completions` from the command tree; do not edit."
FILES = ("<files>",)


class Option(NamedTuple):
    """An option to complete. `values` is None for a flag."""

    name: str
    about: str
    values: tuple[str, ...] | None


class Command(NamedTuple):
    """A command to complete, with the words and options that may follow it."""

    path: str
    words: tuple[str, ...]
    options: tuple[Option, ...]
    is_menu: bool = False


def _choices_function(tree: Sequence[Command]) -> str:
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
            {menus}) case $word in -*|help) ;; *) at="$at $word" ;; esac ;;
        esac
        before=$word
        shift
    done
    word=$1
    case $word in --*=*) before=${{word%%=*}} word= ;; esac
    case "$at/$before/$word" in
{cases}    esac
}}
"""


def bash(tree: Sequence[Command]) -> str:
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
    [[ $whole == --*=* ]] && whole=${{whole#*=}}
    whole=${{whole##*[,\\"\\']}}
    COMPREPLY=()
    if [[ $choices == '{FILES[0]}' ]]; then
        compopt -o default 2> /dev/null
        return
    fi
    for choice in $choices; do
        [[ $choice == "$whole"* ]] && COMPREPLY+=("$2${{choice#"$whole"}}")
    done
    return 0
}}

complete -F _tavern tavern
"""


def zsh(tree: Sequence[Command]) -> str:
    return f"""\
#compdef tavern
{NOTICE}
{_choices_function(tree)}
local choices=
_tavern_choices "${{(@)words[2,CURRENT]}}"
[[ $words[CURRENT] == --*=* ]] && compset -P 1 '*='
if [[ $choices == '{FILES[0]}' ]]; then
    _files
else
    compset -P '*[, ]'
    compadd -- ${{=choices}}
fi
"""


def fish(tree: Sequence[Command]) -> str:
    menus = " ".join(f"'{command.path}'" for command in tree if command.is_menu)
    lines = [
        NOTICE,
        "function __tavern_at",
        "    set -l at tavern",
        "    for word in (commandline -opc)[2..]",
        f"        if contains -- $at {menus}; and not string match -qr -- '^(-|help$)' $word",
        '            set at "$at $word"',
        "        end",
        "    end",
        '    test "$at" = "tavern$argv"',
        "end",
        "",
        "complete -c tavern -f",
    ]

    def offer(values: tuple[str, ...]) -> str:
        if values == FILES:
            return " -F"
        return f" -f -a '{' '.join(values)}'" if values else " -f"

    for command in tree:
        start = f"""complete -c tavern -n '__tavern_at "{command.path.removeprefix("tavern")}"'"""
        if command.words:
            lines.append(start + offer(command.words))
        for option in command.options:
            takes = "" if option.values is None else f" -r{offer(option.values)}"
            lines.append(f"{start} -l {option.name[2:]}{takes} -d {shlex.quote(option.about)}")
    return "\n".join(lines) + "\n"


def powershell(tree: Sequence[Command]) -> str:
    """Where it offers nothing, PowerShell itself offers files."""
    choices: dict[str, tuple[str, ...]] = {}
    for command in tree:
        choices[command.path] = command.words
        choices[f"{command.path} -"] = tuple(option.name for option in command.options)
        for name, _, values in command.options:
            choices |= {} if values is None else {f"{command.path} {name}": values}
    rows = "".join(
        f"        '{key}' = '{' '.join(() if words == FILES else words)}'\n"
        for key, words in choices.items()
    )
    menus = ", ".join(f"'{command.path}'" for command in tree if command.is_menu)
    return f"""\
{NOTICE}
Register-ArgumentCompleter -Native -CommandName tavern, tavern.exe -ScriptBlock {{
    param($word, $line, $cursor)
    $menus = {menus}
    $choices = @{{
{rows}    }}
    $at, $before, $start = 'tavern', '', ''
    foreach ($typed in $line.CommandElements | Select-Object -Skip 1) {{
        if ($typed.Extent.EndOffset -ge $cursor) {{ break }}
        $before = $typed.Extent.Text
        if ($at -in $menus -and $before -notmatch '^(-|help$)') {{ $at = "$at $before" }}
    }}
    if ($word -match '^(--[^=]+)=(.*)') {{
        $before, $start, $word = $Matches[1], "$($Matches[1])=", $Matches[2]
    }}
    $key = $at
    if ($word -like '-*') {{ $key = "$at -" }}
    if ($before -like '--*' -and $choices.ContainsKey("$at $before")) {{ $key = "$at $before" }}
    (-split $choices[$key]).Where({{ $_.StartsWith($word) }}).ForEach({{ "$start$_" }})
}}
"""
