"""Everyday commands against an empty Typer program, and Threes against icepool."""

import sys

from tests.benchmarks.measuring import EMPTY_TYPER, best_in_turn, row, tavern
from tests.folders import scratch_folders

LINE = "mind body soul air fire earth water sun moon"
COMMANDS = {
    "A verdict as JSON": f"sigils validate {LINE} --json",
    "A verdict for people": f"sigils validate {LINE}",
    "5,000 settlements in a batch": "batch",
    "Sigils odds, nothing known": "sigils odds --json",
    "Sigils solve, nothing known": "sigils solve --json",
    "Threes odds, 8 players": "threes odds --players 8 --json",
    "Threes played to win, 2 players": "threes odds --players 2 --two-tables --json",
    "Threes played to win, 3 players": "threes odds --players 3 --play win --json",
    "Sigils in coins, 4 players": "sigils odds --players 4 --pot 6 --json",
    "Queen's odds, 7 cards with a joker": "queens-ascent odds A,3,5,7,9,K,Jk --json",
    "Queen's solve, 7 cards each": "queens-ascent solve --monarch A,3,5,7,9,J,K "
    "--contender 2,4,6,8,10,Q,K --scores 0,0 --json",
    "Queen's solve, 5 cards with a joker": "queens-ascent solve --monarch A,5,9,K,Jk "
    "--contender 2,4,8,10,Q --json",
    "Captain edge, 8 players": "captain edge --players 8 --json",
    "Captain odds, 6 possible captains": "captain odds A=2s,Qd,5c B=8h,8d,4s C=Jk,Tc,Kh "
    "D=3d,9s,6h E=7c,7h,Jd F=2h,6s,Ac --json",
    "Captain odds, 446 million deals": "captain odds --captain 9h,7h,5h,3h,Qh,Ks,Kd,2c "
    "--players 8 --discards 4c,8d,Js,6s --json",
    "Captain solve, 8 players with a redraw": "captain solve A=Jk,2c,7d B=Jk,3c,8d "
    "C=4c,9d,2h D=5c,Td,3h "
    "E=2d,4h,7s F=3d,5h,8s G=4d,7h,9s H=5d,8h,2s --dealer Ac,Ad,Ah,As,Kc,Kd,Kh,Ks,Qc "
    "--discards 7c,8c,9c,Tc,9h,Th,3s,4s,5s,Ts,Qd,Qh,Qs --redraw --json",
}


def main():
    batch = "".join(f"threes settle Ann=33123 Bob=11133 --pot {pot}\n" for pot in range(5000))
    for title, words in COMMANDS.items():
        ours, theirs = best_in_turn(tavern(words), EMPTY_TYPER, batch)
        row(title, f"{ours.cpu:.2f}", f"{ours.cpu / theirs.cpu:.2f}", f"{ours.megabytes:.0f}")
    icepool = [sys.executable, "-m", "tests.benchmarks.threes_peer", "30"]
    ours, theirs = best_in_turn(tavern("threes odds --dice 30 --json"), icepool, runs=2)
    assert theirs.printed.strip() in ours.printed, "the two means differ"
    row(
        "Threes odds, 30 dice",
        f"{ours.cpu:.2f}",
        f"{ours.cpu / theirs.cpu:.3f} of icepool",
        f"{ours.megabytes:.0f}",
    )


if __name__ == "__main__":
    with scratch_folders():
        main()
