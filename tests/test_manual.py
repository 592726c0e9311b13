import doctest
import pkgutil
import re
import shutil
from importlib import import_module

import pytest

import tavern_cli
from tavern_cli.cli.commands.tree import load_game
from tavern_cli.games import GAMES
from tests.examples import PAGES, ROOT, with_real_output

SOLVING = [page for page in PAGES if page.stem in ("hex", "morris")]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_print_what_the_manual_shows(page, tmp_path):
    for tool in ("jq", "parallel"):
        if f"{tool} -" in page.read_text("utf-8") and not shutil.which(tool):
            pytest.skip(f"{tool} is not installed")

    def steady(text):
        """The Hex search orders moves by floats, whose last digits differ between processors."""
        return re.sub(r"examining [0-9,]+ positions?", "examining positions", text)

    assert steady(with_real_output(page, tmp_path)) == steady(page.read_text("utf-8"))
    assert not doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed


@pytest.mark.parametrize("name", GAMES)
def test_each_games_page_has_its_rules_as_the_program_states_them(name):
    book, page = (
        load_game(name).kind.book,
        (ROOT / "docs" / f"{GAMES[name].app.partition('.')[0]}.md").read_text("utf-8"),
    )
    house = [f"{rule.name}={value}" for rule in book.house_rules for value in rule.values]
    assert [
        text
        for text in (*book.sheet, *book.rulings, *house)
        if text not in re.sub(r"\s+", " ", page)
    ] == []


def test_the_examples_in_docstrings():
    names = [module.name for module in pkgutil.walk_packages(tavern_cli.__path__, "tavern_cli.")]
    sources = {name: next(ROOT.glob(name.replace(".", "/") + ".py"), None) for name in names}
    results = [
        doctest.testmod(import_module(n))
        for n, s in sources.items()
        if s and ">>>" in s.read_text("utf-8")
    ]
    assert results and not any(result.failed for result in results)
