"""What readers and inputs share: text, numbers, tables, file patterns and joins."""
