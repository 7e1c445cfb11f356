"""A campaign of any game: an append-only ledger of events, from which all state is worked out."""
