"""The ground floor: exact points, findings, names, language and safe files."""
