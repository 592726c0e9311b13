"""A distance table as arrays."""

import numpy as np

from tavern_cli.games.morris.tables.distances.indexing import LOW, ROWS


def rows_and_entries(table):
    """The rows' names, and a line of the entries' low bytes for each."""
    names, entries = (np.empty(table.lengths[section], np.uint8) for section in (ROWS, LOW))
    table.unpack_into(ROWS, names.data)
    table.unpack_into(LOW, entries.data)
    return names.view("<u4").tolist(), entries.reshape(len(names) // 4, -1)
