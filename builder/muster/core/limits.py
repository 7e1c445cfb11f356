"""Bounds on what Muster reads. They sit far above real use; docs/limits.md lists them."""

FILE_BYTES = 1_000_000
IMPORT_BYTES = 5_000_000
CAMPAIGN_BYTES = 20_000_000
CAMPAIGN_GROWTH_BYTES = 2_000_000
UNPACKED_BYTES = 20_000_000
BACKUP_BYTES = 100_000_000
BACKUP_FILES = 5_000
LINK_LENGTH = 16_000
TEXT_LINES = 5_000  # Or rows of a sheet.
LINE_LENGTH = 1_000
NESTING = 40
UNITS = 1_000
PAIRED_ARMIES = 256
PRINTED_UNITS = 500
MATCHED_UNITS = 100  # A match-up sets every line against every other.
ITEMS = 200
COUNT = 1_000
MODELS = 20_000
NUMBER = 1_000_000
NUMBER_DIGITS = 30
STORED_NUMBER_LENGTH = 300  # A number of `NUMBER_DIGITS`, once it is written as a fraction.
PRICE_DIGITS = 4_290  # Of a sum of many such fractions. Python writes no number of over 4,300.
NAME_LENGTH = 200
WORDING_LENGTH = 5_000
REPORTED_ERRORS = 100
