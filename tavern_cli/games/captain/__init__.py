"""Captain, O' Captain: a crew builds one poker hand to beat the dealer's."""
