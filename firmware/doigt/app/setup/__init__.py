"""Set-up: the table lends its board and its page's address to the checks, and then plays again."""
