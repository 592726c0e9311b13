"""Edge templates, as diagrams. `tools/hex_templates` finds them."""
