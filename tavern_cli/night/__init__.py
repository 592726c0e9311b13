"""Records of games and nights: reading them, refereeing them, and keeping one live."""
