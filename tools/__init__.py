"""The makers of the data that tavern ships. Users do not install them."""
