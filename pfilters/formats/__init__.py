"""Reading and writing: TSV, the tables, and the formats of other tools."""
