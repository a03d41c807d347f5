"""What a host folder and a seat folder have in common: keys, a database and an outbox."""
