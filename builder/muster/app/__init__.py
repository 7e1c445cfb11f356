"""The use-cases, with no terminal and no HTTP. Every front end calls these."""
