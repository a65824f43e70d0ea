"""Commands for developers. They are not installed, and the table never runs them."""
