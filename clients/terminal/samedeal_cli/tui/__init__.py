"""The terminal client. Like the browser's, it knows no rules: it draws `board`, offers `legal`."""
