"""Set-up: play stops, and the checks use the board and the page's port until it starts again."""
