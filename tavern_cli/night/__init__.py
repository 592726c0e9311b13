"""Games and nights, written down or live. Text becomes entries, and `Night` takes those."""
