"""Edge templates: their diagrams, and the command that finds them."""
