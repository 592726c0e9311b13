"""Solves Morris for win, draw or loss, 512 positions at a time. `layout` has the terms.

A row is the truth table of a function of its stones' colours: variable i says whether the i-th
stone is the attacker's. A move takes all colourings of one set of points to colourings of one
other set, so it only renames variables. Both planes say that the side to move gets its way, which
it does if some move leaves the other side without its own. So one pass serves both:

    wins[row]   = OR over moves of (the stone moved is the attacker's) and not holds[after]
    holds[row]  = OR over moves of (the stone moved is the defender's) and not wins[after]

A move that closes a mill leads to the level below, which is solved, and gives the seeds. For the
quiet moves, `wins` starts from its seeds and only grows, and `holds` starts full and only shrinks,
so whatever never changes is a draw. Each change is true whenever it is made, so threads may sweep
in place, and read rows that another is writing.

| File          | Job                                                                 |
|---------------|---------------------------------------------------------------------|
| `locating`    | from stones to their row and colouring                              |
| `plans`       | how each move renames the variables, worked out once for a level    |
| `renaming`    | carrying out a plan on a row                                        |
| `moves`       | slides, flights, removals and placements, on whole rows             |
| `sweeping`    | one row of a sweep, and the news of what it changed                 |
| `tail`        | the last few changes, one position at a time                        |
| `placing`     | the search from a position with stones in hand, into the tables     |
| `tasks`       | how Python shares out the rows                                      |
"""
